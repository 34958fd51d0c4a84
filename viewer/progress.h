/* How far a long job has got, on standard error. */
#ifndef VIEWER_PROGRESS_H
#define VIEWER_PROGRESS_H

/* Call it as `done` goes from 1 to `total`. A terminal sees one line that counts up. Anything else
   gets a line for each tenth, and only from a job of 100 steps or more. */
void progress_show(const char *unit, int done, int total);

#endif
