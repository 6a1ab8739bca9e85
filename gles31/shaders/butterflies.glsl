/* Forward DFTs in place. A larger radix is generated from these. An odd one takes the sums and the
   differences of the points j and n - j, which meet only the cosines and only the sines. */
void dft2(inout vec2 a, inout vec2 b)
{
    vec2 sum = a + b;
    b = a - b;
    a = sum;
}

void dft3(inout vec2 a, inout vec2 b, inout vec2 c)
{
    dft2(b, c);
    vec2 even = a - 0.5 * b;
    vec2 odd = 0.8660254038 * times_minus_i(c);
    a += b;
    b = even + odd;
    c = even - odd;
}

void dft4(inout vec2 a, inout vec2 b, inout vec2 c, inout vec2 d)
{
    dft2(a, c);
    dft2(b, d);
    dft2(a, b);
    vec2 odd = times_minus_i(d);
    d = c - odd;
    odd += c;
    c = b;
    b = odd;
}

void dft5(inout vec2 a, inout vec2 b, inout vec2 c, inout vec2 d, inout vec2 e)
{
    const vec2 cosines = vec2(0.3090169944, -0.8090169944);
    const vec2 sines = vec2(0.9510565163, 0.5877852523);
    dft2(b, e);
    dft2(c, d);
    vec2 even1 = a + cosines.x * b + cosines.y * c;
    vec2 even2 = a + cosines.y * b + cosines.x * c;
    vec2 odd1 = times_minus_i(sines.x * e + sines.y * d);
    vec2 odd2 = times_minus_i(sines.y * e - sines.x * d);
    a += b + c;
    b = even1 + odd1;
    c = even2 + odd2;
    d = even2 - odd2;
    e = even1 - odd1;
}

void dft7(inout vec2 a, inout vec2 b, inout vec2 c, inout vec2 d, inout vec2 e, inout vec2 f,
          inout vec2 g)
{
    const vec3 cosines = vec3(0.6234898019, -0.2225209340, -0.9009688679);
    const vec3 sines = vec3(0.7818314825, 0.9749279122, 0.4338837391);
    dft2(b, g);
    dft2(c, f);
    dft2(d, e);
    vec2 even1 = a + cosines.x * b + cosines.y * c + cosines.z * d;
    vec2 even2 = a + cosines.y * b + cosines.z * c + cosines.x * d;
    vec2 even3 = a + cosines.z * b + cosines.x * c + cosines.y * d;
    vec2 odd1 = times_minus_i(sines.x * g + sines.y * f + sines.z * e);
    vec2 odd2 = times_minus_i(sines.y * g - sines.z * f - sines.x * e);
    vec2 odd3 = times_minus_i(sines.z * g - sines.x * f + sines.y * e);
    a += b + c + d;
    b = even1 + odd1;
    c = even2 + odd2;
    d = even3 + odd3;
    e = even3 - odd3;
    f = even2 - odd2;
    g = even1 - odd1;
}
