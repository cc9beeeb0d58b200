/* Direct ways through the instructions that programs run most. Each handles the plain case and returns 0 to leave any
   other to Duktape. Without reference counts, a value is copied by assignment. Included by internals.c. */

static inline duk_tval* mbfl_own_value(duk_hobject* object, duk_hstring* key, duk_uint_t* flags, int* is_accessor) {
  duk_int_t entry = -1;
  if (DUK_HOBJECT_GET_HSIZE(object) > 0) {
    duk_int_t bucket = 0;
    duk_hobject_find_entry(NULL, object, key, &entry, &bucket);
  } else {
    duk_hstring** keys = DUK_HOBJECT_E_GET_KEY_BASE(NULL, object);
    for (entry = (duk_int_t)DUK_HOBJECT_GET_ENEXT(object) - 1; entry >= 0 && keys[entry] != key;) --entry;
  }
  if (entry < 0) return NULL;
  *flags = DUK_HOBJECT_E_GET_FLAGS(NULL, object, entry);
  *is_accessor = (*flags & DUK_PROPDESC_FLAG_ACCESSOR) != 0;
  return *is_accessor ? NULL : DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(NULL, object, entry);
}

static inline int mbfl_is_ordinary(duk_hobject* object) {
  const duk_uint_t exotic =
      DUK_HOBJECT_FLAG_EXOTIC_ARGUMENTS | DUK_HOBJECT_FLAG_EXOTIC_PROXYOBJ | DUK_HOBJECT_FLAG_BUFOBJ;
  return !DUK_HEAPHDR_CHECK_FLAG_BITS(&object->hdr, exotic);
}

static inline int mbfl_is_ascii(duk_hstring* string) {
  return DUK_HSTRING_HAS_ASCII(string) ||
         (duk_hstring_get_charlen(string) == DUK_HSTRING_GET_BYTELEN(string) && !DUK_HSTRING_HAS_SYMBOL(string));
}

static inline duk_tval* mbfl_element(duk_tval* base, duk_tval* key) {
  if (!DUK_TVAL_IS_OBJECT(base) || !DUK_HOBJECT_IS_ARRAY(DUK_TVAL_GET_OBJECT(base))) return NULL;
  duk_hobject* array = DUK_TVAL_GET_OBJECT(base);
  if ((duk_uint64_t)DUK_TVAL_GET_FASTINT(key) >= DUK_HOBJECT_GET_ASIZE(array)) return NULL;
  duk_tval* element = DUK_HOBJECT_A_GET_VALUE_PTR(NULL, array, DUK_TVAL_GET_FASTINT(key));
  return DUK_TVAL_IS_UNUSED(element) ? NULL : element;
}

/* Whether it is an array with nothing but dense elements. Numbered properties of Object.prototype are not seen. */
static inline int mbfl_lacks_other_indices(duk_context* thr, duk_tval* base) {
  duk_hobject* object = DUK_TVAL_IS_OBJECT(base) ? DUK_TVAL_GET_OBJECT(base) : NULL;
  duk_hobject* prototype = thr->builtins[DUK_BIDX_ARRAY_PROTOTYPE];
  return object != NULL && DUK_HOBJECT_IS_ARRAY(object) && DUK_HOBJECT_GET_ENEXT(object) == 0 &&
         DUK_HOBJECT_GET_PROTOTYPE(NULL, object) == prototype && ((duk_harray*)prototype)->length == 0;
}

static inline int mbfl_get_indexed(duk_context* thr, duk_tval* base, duk_tval* key, duk_tval* result) {
  duk_tval* element = mbfl_element(base, key);
  if (element != NULL) {
    *result = *element;
    return 1;
  }
  if (mbfl_lacks_other_indices(thr, base)) {
    DUK_TVAL_SET_UNDEFINED(result);
    return 1;
  }
  if (!DUK_TVAL_IS_STRING(base) || !mbfl_is_ascii(DUK_TVAL_GET_STRING(base))) return 0;
  duk_hstring* string = DUK_TVAL_GET_STRING(base);
  if ((duk_uint64_t)DUK_TVAL_GET_FASTINT(key) >= DUK_HSTRING_GET_BYTELEN(string)) return 0;
  const void* character =
      MBFL_METER(thr->heap)->characters[DUK_HSTRING_GET_DATA(string)[DUK_TVAL_GET_FASTINT(key)] & 127];
  if (character != NULL) DUK_TVAL_SET_STRING(result, (duk_hstring*)character);
  return character != NULL;
}

static inline int mbfl_get_property(duk_context* thr, duk_tval* base, duk_tval* key, duk_tval* result, int is_callee) {
  if (DUK_TVAL_IS_FASTINT(key)) return !is_callee && mbfl_get_indexed(thr, base, key, result);
  if (!DUK_TVAL_IS_STRING(key) || DUK_HSTRING_HAS_ARRIDX(DUK_TVAL_GET_STRING(key))) return 0;
  duk_hstring* name = DUK_TVAL_GET_STRING(key);
  const int is_string = DUK_TVAL_IS_STRING(base) && !DUK_HSTRING_HAS_SYMBOL(DUK_TVAL_GET_STRING(base));
  if (!is_string && !DUK_TVAL_IS_OBJECT(base)) return 0;
  duk_hobject* object = is_string ? thr->builtins[DUK_BIDX_STRING_PROTOTYPE] : DUK_TVAL_GET_OBJECT(base);
  if (name == DUK_HTHREAD_STRING_LENGTH(thr)) {
    if (is_callee || (!is_string && !DUK_HOBJECT_IS_ARRAY(object))) return 0;
    const duk_uint32_t length =
        is_string ? duk_hstring_get_charlen(DUK_TVAL_GET_STRING(base)) : ((duk_harray*)object)->length;
    DUK_TVAL_SET_U32(result, length);
    return 1;
  }
  for (int depth = 0; object != NULL; object = DUK_HOBJECT_GET_PROTOTYPE(NULL, object)) {
    duk_uint_t flags = 0;
    int is_accessor = 0;
    duk_tval* value = mbfl_own_value(object, name, &flags, &is_accessor);
    if (is_accessor || !mbfl_is_ordinary(object) || ++depth > 8) return 0;
    if (value == NULL) continue;
    if (is_callee && !duk_is_callable_tval(thr, value)) return 0;
    *result = *value;
    return 1;
  }
  if (!is_callee) DUK_TVAL_SET_UNDEFINED(result);
  return !is_callee;
}

static inline int mbfl_put_property(duk_tval* base, duk_tval* key, duk_tval* value) {
  duk_tval* slot = NULL;
  if (DUK_TVAL_IS_FASTINT(key)) {
    slot = mbfl_element(base, key);
  } else if (DUK_TVAL_IS_STRING(key) && DUK_TVAL_IS_OBJECT(base) && mbfl_is_ordinary(DUK_TVAL_GET_OBJECT(base))) {
    duk_uint_t flags = 0;
    int is_accessor = 0;
    slot = mbfl_own_value(DUK_TVAL_GET_OBJECT(base), DUK_TVAL_GET_STRING(key), &flags, &is_accessor);
    if (!(flags & DUK_PROPDESC_FLAG_WRITABLE)) return 0;
  }
  if (slot != NULL) *slot = *value;
  return slot != NULL;
}

/* For a top-level function that has made no scope of its own, any name that is not in a register is a global. */
static inline int mbfl_get_global(duk_context* thr, duk_tval* name, duk_tval* result) {
  duk_activation* call = thr->callstack_curr;
  if (call->lex_env != NULL ||
      DUK_HCOMPFUNC_GET_LEXENV(NULL, (duk_hcompfunc*)call->func) != thr->builtins[DUK_BIDX_GLOBAL_ENV])
    return 0;
  duk_uint_t flags = 0;
  int is_accessor = 0;
  duk_tval* value = mbfl_own_value(thr->builtins[DUK_BIDX_GLOBAL], DUK_TVAL_GET_STRING(name), &flags, &is_accessor);
  if (value != NULL) *result = *value;
  return value != NULL;
}

/* The properties of an object literal, for which room has been made. */
static inline int mbfl_fill_object(duk_tval* target, duk_tval* pairs, duk_uint_t count) {
  duk_hobject* object = DUK_TVAL_GET_OBJECT(target);
  if (DUK_HOBJECT_GET_HSIZE(object) > 0 || DUK_HOBJECT_GET_ENEXT(object) + count / 2 > DUK_HOBJECT_GET_ESIZE(object))
    return 0;
  for (duk_tval* key = pairs; key < pairs + count; key += 2) {
    duk_uint_t flags = 0;
    int is_accessor = 0;
    /* Duktape defines them all again, which does no harm to those done here. */
    if (!DUK_TVAL_IS_STRING(key) || mbfl_own_value(object, DUK_TVAL_GET_STRING(key), &flags, &is_accessor) ||
        is_accessor)
      return 0;
    const duk_uint32_t entry = DUK_HOBJECT_POSTINC_ENEXT(object);
    DUK_HOBJECT_E_SET_KEY(NULL, object, entry, DUK_TVAL_GET_STRING(key));
    DUK_HOBJECT_E_SET_FLAGS(NULL, object, entry, DUK_PROPDESC_FLAGS_WEC);
    *DUK_HOBJECT_E_GET_VALUE_TVAL_PTR(NULL, object, entry) = key[1];
  }
  return 1;
}

/* The elements of an array literal, likewise. */
static inline int mbfl_fill_array(duk_tval* target, duk_uint32_t first, duk_tval* elements, duk_uint_t count) {
  duk_harray* array = (duk_harray*)DUK_TVAL_GET_OBJECT(target);
  if (first + count > DUK_HOBJECT_GET_ASIZE(&array->obj)) return 0;
  memcpy(DUK_HOBJECT_A_GET_VALUE_PTR(NULL, &array->obj, first), elements, count * sizeof *elements);
  array->length = first + count;
  return 1;
}

static inline int mbfl_strict_equals(duk_tval* a, duk_tval* b) {
  if (DUK_TVAL_IS_FASTINT(a) && DUK_TVAL_IS_FASTINT(b)) return DUK_TVAL_GET_FASTINT(a) == DUK_TVAL_GET_FASTINT(b);
  if (DUK_TVAL_IS_HEAP_ALLOCATED(a))
    return DUK_TVAL_IS_HEAP_ALLOCATED(b) && DUK_TVAL_GET_HEAPHDR(a) == DUK_TVAL_GET_HEAPHDR(b);
  return (int)duk_js_strict_equals(a, b);
}

static inline int mbfl_truth(duk_tval* value) {
  return DUK_TVAL_IS_BOOLEAN(value) ? (int)DUK_TVAL_GET_BOOLEAN(value) : (int)duk_js_toboolean(value);
}
