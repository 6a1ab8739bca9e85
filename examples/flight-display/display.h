/* A primary flight display in plain OpenGL 1.3. It needs a stencil buffer, and no window system. */
#ifndef DISPLAY_H
#define DISPLAY_H

typedef struct Flight {
    float pitch;    /* degrees, nose up */
    float roll;     /* degrees, right wing down */
    float heading;  /* degrees */
    float speed;    /* knots */
    float altitude; /* feet */
    const char *mode;
} Flight;

/* Call it once, with the context current. */
void display_start(void);
void display_draw(const Flight *flight, int width, int height);

#endif
