/* What we need from inside Duktape and its API does not give. internals.c implements it. */
#ifndef MBFL_DUKTAPE_INTERNALS_H
#define MBFL_DUKTAPE_INTERNALS_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): C reads this too. */
#include <duktape.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MBFL_BRANCH_SLOTS = 4096, MBFL_INTRINSIC_SLOTS = 256, MBFL_MAX_ELEMENTS = 1000000 };

/* A line of the program. Each module is compiled under its number as the file name, and our built-ins under a word. */
typedef struct mbfl_place {
  size_t module;
  int line;
} mbfl_place;

/* The user data of each heap. The interpreter counts into it. */
typedef struct mbfl_meter {
  int64_t steps;
  int64_t checkpoint; /* When `steps` passes this, `mbfl_checkpoint` is called. */
  uint32_t* hits;     /* By statement. */
  uint8_t* branches;  /* MBFL_BRANCH_SLOTS counters, or null. */
  const char* base;   /* Where the heap starts, so that addresses hash the same in every run. */
  int overflowed;     /* Calls nested too deeply. */
  void* owner;
  /* Set by `mbfl_enable_shortcuts`. Objects keep their addresses from snapshot to snapshot. */
  struct mbfl_intrinsic {
    const void* function;
    size_t index;
  } intrinsics[MBFL_INTRINSIC_SLOTS];
  const void* characters[128];
  uint32_t kept;
} mbfl_meter;

/* Supplied by the host. Each may throw or leave the run. */
void mbfl_checkpoint(duk_context* context, mbfl_meter* meter);
void mbfl_unsupported(duk_context* context, const char* what);
/* Supplied by the host: exact conversions. `text` has room for 32 bytes. */
size_t mbfl_print_number(double number, char* text);
double mbfl_parse_number(const char* text, size_t length, int prefix_only);

/* Call it once the built-ins are in place. */
void mbfl_enable_shortcuts(duk_context* context);

/* Charges for work on `count` elements. Throws a RangeError past MBFL_MAX_ELEMENTS. */
void mbfl_charge_elements(duk_context* context, double count);

/* Pushes a whole number in the interpreter's fast form. */
void mbfl_push_number(duk_context* context, double number);

/* What the innermost call of the program's own code has reached, or line 0. */
mbfl_place mbfl_program_place(duk_context* context);

/* Takes two scripts off the stack, and puts the first function of the upper one in place of a function of the lower
   one. Each number of `path` counts the functions directly inside the one before. */
void mbfl_graft(duk_context* context, const uint32_t* path, size_t length);

/* Views of values. Reading them runs no code, allocates nothing and never throws. */
typedef enum mbfl_kind {
  MBFL_ABSENT,
  MBFL_UNDEFINED,
  MBFL_NULL,
  MBFL_BOOLEAN,
  MBFL_NUMBER,
  MBFL_STRING,
  MBFL_ARRAY,
  MBFL_OBJECT,
  MBFL_FUNCTION,
  MBFL_ERROR,
  MBFL_REGEXP,
  MBFL_WRAPPER, /* `new Number(1)` and the like. */
  MBFL_ACCESSOR /* `length` has bit 0 for a getter and bit 1 for a setter. */
} mbfl_kind;

typedef struct mbfl_view {
  mbfl_kind kind;
  uint32_t length; /* The bytes of a string, or the length of an array. */
  double number;
  const void* pointer; /* The CESU-8 bytes of a string, or the object. Equal values have equal pointers. */
} mbfl_view;

mbfl_view mbfl_view_stack(duk_context* context, duk_idx_t index);
/* Elements below this index are read with `mbfl_view_element`; any others are among the entries. */
uint32_t mbfl_dense_length(const void* object);
mbfl_view mbfl_view_element(const void* object, uint32_t index);
uint32_t mbfl_entry_count(const void* object);
/* Absent unless the entry is an enumerable property. */
mbfl_view mbfl_view_entry(const void* object, uint32_t index, mbfl_view* key);
/* A property, own or inherited. */
mbfl_view mbfl_view_property(const void* object, const char* name);
/* The `constructor` that an object inherits. */
mbfl_view mbfl_view_prototype_constructor(const void* object);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
