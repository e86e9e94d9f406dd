/* Reads /proc. Any process may vanish between two reads, so every failure means "gone". */
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *thread_file(pid_t pid, pid_t thread, const char *name) {
  static char path[96];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
  return path;
}

static const char *read_text(const char *path) {
  static char text[1024];
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t count = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
  if (fd >= 0) close(fd);
  text[count > 0 ? count : 0] = '\0';
  return text;
}

static void each_number_in(const char *folder, pid_t context, void (*visit)(pid_t context, pid_t number)) {
  DIR *listing = opendir(folder);
  if (!listing) return;
  for (struct dirent *entry; (entry = readdir(listing));) {
    pid_t number = atoi(entry->d_name);
    if (number > 0) visit(context, number);
  }
  closedir(listing);
}

void each_thread(pid_t pid, void (*visit)(pid_t pid, pid_t thread)) {
  char folder[48];
  snprintf(folder, sizeof folder, "/proc/%d/task", pid);
  each_number_in(folder, pid, visit);
}

static pid_t last_thread;
static void note_thread(pid_t pid, pid_t thread) {
  if (thread != pid) last_thread = thread;
}

bool read_process(pid_t pid, Process *process) {
  char path[48], state;
  int64_t user, system, children_user, children_system, pages = 0;
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  /* The name before the last bracket is the program's own choice and may hold anything. */
  const char *fields = strrchr(read_text(path), ')');
  const char *format = ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %" SCNd64 " %" SCNd64 " %" SCNd64 " %" SCNd64
                       " %*s %*s %d %*s %" SCNu64;
  if (!fields || sscanf(fields, format, &state, &process->parent, &user, &system, &children_user, &children_system,
                        &process->threads, &process->start_time) != 8) {
    return false;
  }

  Micros tick_us = 1000000 / sysconf(_SC_CLK_TCK);
  clockid_t clock;
  struct timespec used;
  bool precise = clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0;
  process->own_us = precise ? (Micros)used.tv_sec * 1000000 + used.tv_nsec / 1000 : (user + system) * tick_us;
  process->children_us = (children_user + children_system) * tick_us;

  last_thread = process->pid = pid;
  if (state == 'Z' && process->threads > 1) each_thread(pid, note_thread);
  process->live_thread = last_thread;
  sscanf(read_text(thread_file(pid, last_thread, "statm")), "%*s %" SCNd64, &pages);
  process->resident_kib = pages * (sysconf(_SC_PAGESIZE) / 1024);
  return true;
}

/* Resident memory with each shared page split among its users; all of it if the process hides its maps. */
int64_t proportional_kib(const Process *process) {
  FILE *maps = fopen(thread_file(process->pid, process->live_thread, "smaps_rollup"), "re");
  if (!maps) maps = fopen(thread_file(process->pid, process->live_thread, "smaps"), "re");
  if (!maps) return process->resident_kib;
  int64_t total = 0;
  for (char line[256]; fgets(line, sizeof line, maps);) {
    if (strncmp(line, "Pss:", 4) == 0) total += atoll(line + 4);
  }
  fclose(maps);
  return total;
}

/* How long the thread was ready to run but had no core. */
Micros read_waited_us(pid_t pid, pid_t thread) {
  int64_t nanoseconds = 0;
  sscanf(read_text(thread_file(pid, thread, "schedstat")), "%*s %" SCNd64, &nanoseconds);
  return nanoseconds / 1000;
}

static void (*child_visitor)(pid_t);
static void visit_if_child(pid_t parent, pid_t candidate) {
  Process process;
  if (read_process(candidate, &process) && process.parent == parent) child_visitor(candidate);
}

void each_child(pid_t pid, pid_t thread, void (*visit)(pid_t child)) {
  static int kernel_lists_children = -1;
  if (kernel_lists_children < 0) kernel_lists_children = access(thread_file(getpid(), getpid(), "children"), R_OK) == 0;
  if (!kernel_lists_children) {
    child_visitor = visit;
    if (thread == pid) each_number_in("/proc", pid, visit_if_child);
    return;
  }
  FILE *children = fopen(thread_file(pid, thread, "children"), "re");
  if (!children) return;
  for (pid_t child; fscanf(children, "%d", &child) == 1;) visit(child);
  fclose(children);
}
