/* What MSVC's own C library defines, and wine's lacks. */
int _fltused; /* NOLINT(bugprone-reserved-identifier) */
