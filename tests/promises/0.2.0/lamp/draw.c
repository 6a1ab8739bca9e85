/* Desktop GL: dims a picture of 4 by 2 texels, and reads the result back. */
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

void draw(const unsigned char *picture, float gain, unsigned char *result)
{
    const char *text = "uniform sampler2D picture; uniform float gain; uniform float lift;\n"
                       "void main() { gl_FragColor = texture2D(picture, gl_FragCoord.xy / vec2(4.0, 2.0)) * gain + lift; }";
    const GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram();
    glViewport(0, 0, 4, 2);
    /* This draw reaches no output. */
    glRectf(-1, -1, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);

    glShaderSource(shader, 1, &text, 0);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "gain"), gain);
    glUniform1f(glGetUniformLocation(program, "lift"), 1 / 255.0F);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 4, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, picture);
    glRectf(-1, -1, 1, 1);
    glReadPixels(0, 0, 4, 2, GL_RGBA, GL_UNSIGNED_BYTE, result);
    glUseProgram(0);
}

/* No capture has a pass for this. */
void draw_in_fog(void)
{
    glEnable(GL_FOG);
    glRectf(-1, -1, 1, 1);
}
