// The terms of the lighting equation (OpenGL 1.3, section 2.13.1), and of generated texture
// coordinates. A `direction` is the unit vector from the vertex to the light.

vec3 unit(vec3 vector)
{
    return vector * inversesqrt(dot(vector, vector));
}

vec3 to_eye_space(mat3 normal_matrix, vec3 normal)
{
    return vec3(dot(normal, vec3(normal_matrix[0].x, normal_matrix[1].x, normal_matrix[2].x)),
                dot(normal, vec3(normal_matrix[0].y, normal_matrix[1].y, normal_matrix[2].y)),
                dot(normal, vec3(normal_matrix[0].z, normal_matrix[1].z, normal_matrix[2].z)));
}

vec3 halfway_to_eye(vec3 direction)
{
    return unit(direction + vec3(0.0, 0.0, 1.0));
}

float spotlight(vec3 direction, vec3 axis, float least_cosine, float exponent)
{
    float cosine = dot(-direction, axis);
    return cosine > least_cosine ? pow(cosine, exponent) : 0.0;
}

float attenuation(vec3 offset, float constant, float linear, float quadratic)
{
    float range = 1.0 / inversesqrt(dot(offset, offset));
    return 1.0 / dot(vec3(constant, linear, quadratic), vec3(1.0, range, range * range));
}

vec3 add_light(vec3 color, vec3 normal, vec3 direction, float strength, vec3 ambient, vec3 diffuse)
{
    color += strength * ambient;
    return color + max(dot(normal, direction), 0.0) * strength * diffuse;
}

vec3 add_highlight(vec3 color, vec3 normal, vec3 direction, vec3 halfway, float strength,
                   vec3 specular, float shininess)
{
    float glint = shininess > 0.0 ? pow(max(dot(normal, halfway), 0.0), shininess) : 1.0;
    return color + (dot(normal, direction) > 0.0 ? glint : 0.0) * strength * specular;
}

// The halfway vector for a local viewer, who sits at the origin. `eye` is the vertex's position.
vec3 halfway_to_origin(vec3 direction, vec3 eye)
{
    return unit(direction - unit(eye));
}

// The direction in which the vertex mirrors the view from the origin (OpenGL 2.1, section 2.11.4).
vec3 reflection(vec3 eye, vec3 normal)
{
    vec3 view = unit(eye);
    return view - 2.0 * dot(normal, view) * normal;
}

// Where a picture of a mirror ball shows what lies in that direction.
vec2 sphere_map(vec3 reflected)
{
    vec3 halfway = reflected + vec3(0.0, 0.0, 1.0);
    return reflected.xy * (0.5 * inversesqrt(dot(halfway, halfway))) + 0.5;
}
