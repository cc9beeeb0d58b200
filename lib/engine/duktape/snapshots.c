/* What snapshots and shared runs need from the interpreter: to know what is written, and to go on from the middle of a
   run. Included by internals.c. */

/* Objects of all kinds that a program can change are at most this large. */
#define MBFL_OBJECT_SIZE sizeof(duk_hcompfunc)

static inline void mbfl_touch(mbfl_meter* meter, const void* memory, size_t size) {
  const size_t offset = (size_t)((const char*)memory - meter->base);
  if (DUK_LIKELY(offset >= meter->sealed)) return;
  for (size_t card = offset / MBFL_CARD_SIZE; card <= (offset + size) / MBFL_CARD_SIZE; ++card) meter->dirty[card] = 1;
}

static DUK_NOINLINE void mbfl_note_write(duk_context* thr) {
  mbfl_meter* meter = MBFL_METER(thr->heap);
  meter->has_written = 1;
  if (meter->refuses_writes) DUK_ERROR_TYPE(thr, "a follower may change nothing");
  meter->watched = 0;
}

static inline void mbfl_touch_variable(duk_context* thr, duk_tval* value) {
  if (DUK_UNLIKELY(MBFL_METER(thr->heap)->watched > 0)) mbfl_note_write(thr);
  mbfl_touch(MBFL_METER(thr->heap), value, sizeof *value);
}

static inline int mbfl_is_watched(const mbfl_meter* meter, const duk_hobject* object) {
  return (size_t)((const char*)object - meter->base) < meter->watched;
}

static inline void mbfl_touch_object(duk_context* thr, duk_hobject* object) {
  mbfl_meter* meter = MBFL_METER(thr->heap);
  if (DUK_UNLIKELY(mbfl_is_watched(meter, object))) mbfl_note_write(thr);
  if (DUK_LIKELY((size_t)((const char*)object - meter->base) >= meter->sealed)) return;
  mbfl_touch(meter, object, MBFL_OBJECT_SIZE);
  mbfl_touch(meter, DUK_HOBJECT_GET_PROPS(NULL, object), DUK_HOBJECT_P_ALLOC_SIZE(object));
}

static void mbfl_touch_value(duk_context* thr, duk_tval* value) {
  if (DUK_TVAL_IS_OBJECT(value)) mbfl_touch_object(thr, DUK_TVAL_GET_OBJECT(value));
}

static void mbfl_touch_all(mbfl_meter* meter) {
  if (meter->sealed > 0) mbfl_touch(meter, meter->base, meter->sealed - 1);
}

void mbfl_prepare_seal(duk_context* thr) {
  duk_heap* heap = thr->heap;
  duk_heap_free_freelists(heap);
  /* A string works out its length when it is first asked. */
  for (duk_uint32_t i = 0; i < heap->st_size; ++i) {
    for (duk_hstring* text = heap->strtable[i]; text != NULL; text = text->hdr.h_next) duk_hstring_get_charlen(text);
  }
}

void mbfl_touch_interpreter(duk_context* thr) {
  mbfl_meter* meter = MBFL_METER(thr->heap);
  mbfl_touch(meter, thr->heap, sizeof *thr->heap);
  mbfl_touch(meter, thr, sizeof *thr);
  mbfl_touch(meter, thr->valstack, (size_t)((char*)thr->valstack_alloc_end - (char*)thr->valstack));
}

/* No native call may be under way, since its frame is not in the heap. The host's safe call and its call of the program
   are the exceptions, as `mbfl_resume` stands in for them. */
static DUK_NOINLINE void mbfl_reach_fork(duk_context* thr, duk_instr_t* pc) {
  mbfl_meter* meter = MBFL_METER(thr->heap);
  meter->fork_name = NULL;
  if (thr->callstack_preventcount != 2) return;
  thr->callstack_curr->curr_pc = pc;
  mbfl_fork(meter);
}

/* The call at which the interpreter is to return. */
static duk_activation* mbfl_entry_call(duk_context* thr) {
  duk_activation* call = thr->callstack_curr;
  while (!(call->flags & DUK_ACT_FLAG_PREVENT_YIELD) && call->parent != NULL) call = call->parent;
  return call;
}

int mbfl_resume(duk_context* thr, void (*around)(duk_context*, void* data, int has_returned), void* data) {
  duk_jmpbuf thrown;
  thr->heap->lj.jmpbuf_ptr = &thrown;
  thr->ptr_curr_pc = NULL;
  if (DUK_SETJMP(thrown.jb) != 0) {
    duk_push_tval(thr, &thr->heap->lj.value1);
    return 0;
  }
  around(thr, data, 0);
  duk_js_execute_bytecode(thr);
  duk_hthread_activation_unwind_norz(thr);
  around(thr, data, 1);
  return 1;
}
