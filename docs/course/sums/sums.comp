#version 310 es
layout(local_size_x = 16) in;
layout(std430, binding = 0) buffer Numbers { float numbers[]; };
shared float row[16];

void main()
{
    uint x = gl_LocalInvocationID.x;
    float sum = numbers[gl_GlobalInvocationID.x];
    for (uint reach = 1u; reach < 16u; reach *= 2u) {
        row[x] = sum;
        memoryBarrierShared();
        barrier(); // all have written
        if (x >= reach)
            sum += row[x - reach];
        barrier(); // all have read
    }
    numbers[gl_GlobalInvocationID.x] = sum;
}
