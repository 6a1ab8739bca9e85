/* Chooses the inputs that the driver runs. The CPU tries many more, and keeps those that reach
 * something new or that show a difference. */
#ifndef GLSTEP_CONFORMANCE_EQUIVALENCE_SEARCH_SEARCH_H
#define GLSTEP_CONFORMANCE_EQUIVALENCE_SEARCH_SEARCH_H

#include "conformance/equivalence/experiment.h"
#include "core/base/random.h"

void search_inputs(Experiment *experiment, Random random);

/* The rest is for the files of the search. */

/* The most steps of the evaluator that a heavy shader gets for each of EquivOptions.rounds, once
 * for the seeded rounds and once for the search. A step takes some 5 ns. */
enum { HEAVY_ROUND_STEPS = 1 << 22 };

enum { GOAL_OUTCOMES = 3, GOAL_LEVERS = 4 }; /* EVAL_TRUE, EVAL_FALSE and EVAL_TIE */

/* An input to start from, for one outcome of a site. */
typedef struct Parent {
    const float *input;
    size_t lost;   /* the channels that have no value for it */
    size_t rivals; /* the inputs as good that it was chosen among */
} Parent;

/* What the search knows of one site. */
typedef struct Goal {
    Role role;
    size_t site;
    unsigned seen; /* outcomes */
    Parent parents[GOAL_OUTCOMES];
    const float *nearest; /* the input with the smallest margin but for 0 */
    double margin;
    size_t levers[GOAL_LEVERS]; /* numbers that have changed the margin, plus 1 */
    size_t attempts;            /* since it last had a new outcome */
} Goal;

typedef struct Search {
    Experiment *experiment;
    Random random;
    VEC(Goal) goals;
    size_t steps;    /* of the evaluator, so far */
    size_t tried;    /* inputs */
    size_t finished; /* of those */
    size_t finished_steps;
    size_t suspects;   /* kept inputs on which the two mean different things */
    size_t doubts;     /* kept inputs on which only the port is undefined */
    bool ignores_cuts; /* see CutLoop */
    size_t *defined;   /* by channel: the kept inputs that give it a value */
    Parent best;       /* of all inputs */

    /* Of the last input that was tried. */
    Interval *ideal[ROLE_COUNT];
    size_t lost; /* channels that the original leaves undefined; all of a discarded fragment's */
    bool is_discarded;
} Search;

/* How much an input is worth running on the driver. */
typedef enum Worth {
    WORTH_UNUSABLE, /* a shader does not end on it, or a loop is cut off */
    WORTH_NOTHING_NEW,
    WORTH_NEW_VALUE, /* an outcome of a comparison, or a value of a channel that has few */
    WORTH_NEW_ARM,
    WORTH_DOUBT,
    WORTH_SUSPECT,
} Worth;

/* In candidate.c. It runs both shaders on the CPU, and learns from what they did. */
Worth search_try(Search *search, const float *input);
/* Adds the input that was tried last to a round. */
void search_keep(Search *search, Round *round, const float *input, Worth worth);
/* Tries an input, and gives it a round of its own if it is worth one. False if it is unusable. */
bool search_offer(Search *search, const float *input);

/* In seeded.c. */
void search_seeded_rounds(Search *search);

/* In cut_loops.c. */
void cut_loops_find(Experiment *experiment);
/* Looks at the original's last run. */
bool cut_loops_note(Experiment *experiment, const float *input);
void cut_loops_explain(Search *search);

#endif
