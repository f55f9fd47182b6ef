// The few things that the pool needs from the platform's threads, under one set of names.
#pragma once

#include <stdbool.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef HANDLE thread;
typedef DWORD thread_result;
#define THREAD_CALL WINAPI

typedef struct {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} monitor;

static inline bool thread_start(thread *t, LPTHREAD_START_ROUTINE run, void *argument)
{
    return (*t = CreateThread(NULL, 0, run, argument, 0, NULL)) != NULL;
}

static inline void thread_join(thread t)
{
    WaitForSingleObject(t, INFINITE);
    CloseHandle(t);
}

static inline void monitor_init(monitor *m)
{
    *m = (monitor){SRWLOCK_INIT, CONDITION_VARIABLE_INIT};
}
static inline void monitor_destroy(monitor *m) { (void)m; }
static inline void monitor_enter(monitor *m) { AcquireSRWLockExclusive(&m->lock); }
static inline void monitor_leave(monitor *m) { ReleaseSRWLockExclusive(&m->lock); }
static inline void monitor_wait(monitor *m)
{
    SleepConditionVariableSRW(&m->changed, &m->lock, INFINITE, 0);
}
static inline void monitor_wake_all(monitor *m) { WakeAllConditionVariable(&m->changed); }
#elif defined(__wasi__)
// No thread can start, so a pool's tasks all run on its caller's, and nothing ever waits.
typedef char thread, monitor;
typedef void *thread_result;
#define THREAD_CALL

#define thread_start(t, run, argument) ((void)(run), false)
static inline void thread_join(thread t) { (void)t; }
static inline void monitor_init(monitor *m) { (void)m; }
static inline void monitor_destroy(monitor *m) { (void)m; }
static inline void monitor_enter(monitor *m) { (void)m; }
static inline void monitor_leave(monitor *m) { (void)m; }
static inline void monitor_wait(monitor *m) { (void)m; }
static inline void monitor_wake_all(monitor *m) { (void)m; }
#else
#include <pthread.h>

typedef pthread_t thread;
typedef void *thread_result;
#define THREAD_CALL

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} monitor;

static inline bool thread_start(thread *t, void *(*run)(void *), void *argument)
{
    return pthread_create(t, NULL, run, argument) == 0;
}

static inline void thread_join(thread t) { pthread_join(t, NULL); }

static inline void monitor_init(monitor *m)
{
    *m = (monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

static inline void monitor_destroy(monitor *m)
{
    pthread_cond_destroy(&m->changed);
    pthread_mutex_destroy(&m->lock);
}

static inline void monitor_enter(monitor *m) { pthread_mutex_lock(&m->lock); }
static inline void monitor_leave(monitor *m) { pthread_mutex_unlock(&m->lock); }
static inline void monitor_wait(monitor *m) { pthread_cond_wait(&m->changed, &m->lock); }
static inline void monitor_wake_all(monitor *m) { pthread_cond_broadcast(&m->changed); }
#endif
