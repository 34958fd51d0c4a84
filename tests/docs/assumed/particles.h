extern void *job_system;

void run_jobs(void *user, void (*job)(void *data, int index), void *data, int count);
