/* OES_depth_texture takes depths as whole numbers of 2 or 4 bytes. They go to `staging`, where the
 * floats may lie already. */
static void to_depths(const void *floats, size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++) {
        float depth;
        memcpy(&depth, (const char *)floats + i * sizeof depth, sizeof depth);
        const double unit = depth > 1 ? 1 : depth > 0 ? depth : 0;
        const uint16_t narrow = (uint16_t)(unit * UINT16_MAX + 0.5);
        const uint32_t wide = (uint32_t)(unit * UINT32_MAX + 0.5);
        memcpy(staging.bytes + i * size, size == 2 ? (const void *)&narrow : &wide, size);
    }
}
