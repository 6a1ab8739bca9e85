!!ARBfp1.0
# One step of particles that fall and bounce, and start again at the emitter when their life ends.
OPTION ARB_draw_buffers;
ATTRIB here = fragment.texcoord[0];
PARAM gravity = program.local[0]; # w: the time step
PARAM emitter = program.local[1]; # w: a new particle's life
PARAM bounce = {0.8, -0.6, 0.8, 1};
TEMP position, velocity, seed, rebound, below;

TEX position, here, texture[0], RECT;
TEX velocity, here, texture[1], RECT;
TEX seed, here, texture[2], RECT;
MAD velocity.xyz, gravity, gravity.w, velocity;
MAD position.xyz, velocity, gravity.w, position;
SUB position.w, position.w, gravity.w;
MUL rebound, velocity, bounce;
SLT below.x, position.y, 0;
SLT below.y, velocity.y, 0;
MUL below.x, below.x, below.y;
CMP velocity, -below.x, rebound, velocity;
MAX position.y, position.y, 0;
CMP result.color[0], position.w, emitter, position;
CMP result.color[1], position.w, seed, velocity;
END
