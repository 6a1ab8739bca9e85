/* The elements of the scalars and vectors. Those of structs are with the kernels. */
#include "stream.h"

static const BrookPart brook_float_parts[4] = {
    {BROOK_FLOAT, 1U, 0U}, {BROOK_FLOAT, 2U, 0U}, {BROOK_FLOAT, 3U, 0U}, {BROOK_FLOAT, 4U, 0U}};
const BrookElement brook_element_float = {4U, &brook_float_parts[0], 1U};
const BrookElement brook_element_float2 = {8U, &brook_float_parts[1], 1U};
const BrookElement brook_element_float3 = {12U, &brook_float_parts[2], 1U};
const BrookElement brook_element_float4 = {16U, &brook_float_parts[3], 1U};

static const BrookPart brook_int_parts[4] = {
    {BROOK_INT, 1U, 0U}, {BROOK_INT, 2U, 0U}, {BROOK_INT, 3U, 0U}, {BROOK_INT, 4U, 0U}};
const BrookElement brook_element_int = {4U, &brook_int_parts[0], 1U};
const BrookElement brook_element_int2 = {8U, &brook_int_parts[1], 1U};
const BrookElement brook_element_int3 = {12U, &brook_int_parts[2], 1U};
const BrookElement brook_element_int4 = {16U, &brook_int_parts[3], 1U};

static const BrookPart brook_uint_parts[4] = {
    {BROOK_UINT, 1U, 0U}, {BROOK_UINT, 2U, 0U}, {BROOK_UINT, 3U, 0U}, {BROOK_UINT, 4U, 0U}};
const BrookElement brook_element_uint = {4U, &brook_uint_parts[0], 1U};
const BrookElement brook_element_uint2 = {8U, &brook_uint_parts[1], 1U};
const BrookElement brook_element_uint3 = {12U, &brook_uint_parts[2], 1U};
const BrookElement brook_element_uint4 = {16U, &brook_uint_parts[3], 1U};

static const BrookPart brook_char_parts[4] = {
    {BROOK_CHAR, 1U, 0U}, {BROOK_CHAR, 2U, 0U}, {BROOK_CHAR, 3U, 0U}, {BROOK_CHAR, 4U, 0U}};
const BrookElement brook_element_char = {1U, &brook_char_parts[0], 1U};
const BrookElement brook_element_char2 = {2U, &brook_char_parts[1], 1U};
const BrookElement brook_element_char3 = {3U, &brook_char_parts[2], 1U};
const BrookElement brook_element_char4 = {4U, &brook_char_parts[3], 1U};

static const BrookPart brook_uchar_parts[4] = {
    {BROOK_UCHAR, 1U, 0U}, {BROOK_UCHAR, 2U, 0U}, {BROOK_UCHAR, 3U, 0U}, {BROOK_UCHAR, 4U, 0U}};
const BrookElement brook_element_uchar = {1U, &brook_uchar_parts[0], 1U};
const BrookElement brook_element_uchar2 = {2U, &brook_uchar_parts[1], 1U};
const BrookElement brook_element_uchar3 = {3U, &brook_uchar_parts[2], 1U};
const BrookElement brook_element_uchar4 = {4U, &brook_uchar_parts[3], 1U};

static const BrookPart brook_fixed_parts[4] = {
    {BROOK_FIXED, 1U, 0U}, {BROOK_FIXED, 2U, 0U}, {BROOK_FIXED, 3U, 0U}, {BROOK_FIXED, 4U, 0U}};
const BrookElement brook_element_fixed = {1U, &brook_fixed_parts[0], 1U};
const BrookElement brook_element_fixed2 = {2U, &brook_fixed_parts[1], 1U};
const BrookElement brook_element_fixed3 = {3U, &brook_fixed_parts[2], 1U};
const BrookElement brook_element_fixed4 = {4U, &brook_fixed_parts[3], 1U};
