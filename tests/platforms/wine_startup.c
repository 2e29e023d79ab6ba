/* What MSVC's own C library defines, and wine's lacks. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int _fltused;

/* The linker sorts a module's thread-local data between these two, and the loader finds it by _tls_used. */
unsigned _tls_index;
__attribute__((section(".tls"))) char _tls_start = 0;
__attribute__((section(".tls$ZZZ"))) char _tls_end = 0;

const struct {
    void *start, *end, *index, *callbacks;
    unsigned zero_fill, characteristics;
} _tls_used = {&_tls_start, &_tls_end, &_tls_index, 0, 0, 0};
/* NOLINTEND(bugprone-reserved-identifier) */
