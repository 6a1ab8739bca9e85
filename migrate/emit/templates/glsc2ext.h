/* Stands in for the header of SC's extensions. ES has them under the same names. */
#include <GLES2/gl2ext.h>
