/* Our changes to Duktape's default configuration. The build includes this at the end of duk_config.h. */

/* The heap is thrown away after each run, so nothing is freed until memory runs short. */
#undef DUK_USE_REFERENCE_COUNTING
#undef DUK_USE_DOUBLE_LINKED_HEAP
#undef DUK_USE_VOLUNTARY_GC

#undef DUK_USE_PACKED_TVAL
#define DUK_USE_FASTINT
#define DUK_USE_EXEC_FUN_LOCAL
#undef DUK_USE_TRACEBACKS
#undef DUK_USE_AUGMENT_ERROR_THROW
#undef DUK_USE_ERRCREATE
#undef DUK_USE_ERRTHROW
#undef DUK_USE_HOBJECT_HASH_PROP_LIMIT
#define DUK_USE_HOBJECT_HASH_PROP_LIMIT 17
/* The default hash is slow to tell numbers apart, and arrays make strings of indices that they lack. */
#define DUK_USE_STRHASH_DENSE
/* Growing the table of strings writes to them all, so it starts large enough for most runs. */
#undef DUK_USE_STRTAB_MINSIZE
#define DUK_USE_STRTAB_MINSIZE 8192
#undef DUK_USE_LITCACHE_SIZE
#undef DUK_USE_HOBJECT_ENTRY_MINGROW_ADD
#define DUK_USE_HOBJECT_ENTRY_MINGROW_ADD 12
#undef DUK_USE_HOBJECT_ENTRY_MINGROW_DIVISOR
#define DUK_USE_HOBJECT_ENTRY_MINGROW_DIVISOR 4
#undef DUK_USE_HOBJECT_ARRAY_MINGROW_DIVISOR
#define DUK_USE_HOBJECT_ARRAY_MINGROW_DIVISOR 2

/* As in Node.js, endless `return f()` overflows. */
#undef DUK_USE_TAILCALL
#undef DUK_USE_NONSTD_JSON_ESC_U2028_U2029
#undef DUK_USE_NONSTD_STRING_FROMCHARCODE_32BIT
#undef DUK_USE_NONSTD_GETTER_KEY_ARGUMENT
#undef DUK_USE_NONSTD_SETTER_KEY_ARGUMENT

/* No clock and no randomness. builtins/runtime.js also removes the globals that lead to them. */
#undef DUK_USE_DATE_GET_NOW
#define DUK_USE_DATE_GET_NOW(context) 0.0
#undef DUK_USE_GET_MONOTONIC_TIME
#undef DUK_USE_GET_RANDOM_DOUBLE
#define DUK_USE_GET_RANDOM_DOUBLE(udata) 0.5

/* The same last digit as V8, whatever the system's libm gives. */
#include "engine/duktape/fdlibm.h"
#undef DUK_POW
#define DUK_POW mbfl_pow
