/* Tables of what things cost, in Markdown. Each returns the program's exit status. */
#ifndef TESTS_BENCH_COSTS_H
#define TESTS_BENCH_COSTS_H

/* The CPU time, fill and memory of each effect whose name matches `glob`. */
int print_effect_costs(const char *glob);

/* The calls and uploads that lofx::gl makes in a frame of each of its cases that matches. */
int print_gl_calls(const char *glob);

#endif
