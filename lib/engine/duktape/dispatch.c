/* A second interpreter loop, for the plain cases of common instructions. It keeps its state in registers and has a jump
   for each instruction, which Duktape's loop does not. It returns at any other case; Duktape runs that one instruction,
   and calls it again. Included by internals.c. */

#define MBFL_A (registers + DUK_DEC_A(ins))
#define MBFL_B (registers + DUK_DEC_B(ins))
#define MBFL_BC (registers + DUK_DEC_BC(ins))
#define MBFL_NAME DUK_TVAL_GET_STRING(constants + DUK_DEC_BC(ins))
#define MBFL_HINT (&meter->hints[(uintptr_t)pc / sizeof *pc % MBFL_HINT_SLOTS])
#define MBFL_NEXT goto* handlers[DUK_DEC_OP(ins = *pc++)]
#define MBFL_IF(is_plain) \
  if (DUK_UNLIKELY(!(is_plain))) goto other
/* For what may allocate or throw: an error needs the line, and the registers may move. */
#define MBFL_IF_DONE(action)        \
  *thr->ptr_curr_pc = pc;           \
  ++meter->slow_instructions;       \
  MBFL_IF(action);                  \
  registers = thr->valstack_bottom; \
  MBFL_NEXT

/* An instruction with two operands has four forms, since each is a register or a constant. */
#define MBFL_FORM(label, left, right, ...)      \
  label : {                                     \
    duk_tval* const b = left + DUK_DEC_B(ins);  \
    duk_tval* const c = right + DUK_DEC_C(ins); \
    __VA_ARGS__;                                \
  }
#define MBFL_BINARY(op, ...)                            \
  MBFL_FORM(op##_RR, registers, registers, __VA_ARGS__) \
  MBFL_FORM(op##_CR, constants, registers, __VA_ARGS__) \
  MBFL_FORM(op##_RC, registers, constants, __VA_ARGS__) \
  MBFL_FORM(op##_CC, constants, constants, __VA_ARGS__)
#define MBFL_ONE(op) [DUK_OP_##op] = &&op
#define MBFL_FOUR(op) MBFL_ONE(op##_RR), MBFL_ONE(op##_CR), MBFL_ONE(op##_RC), MBFL_ONE(op##_CC)

#define MBFL_ARE(type) (DUK_TVAL_IS_##type(b) && DUK_TVAL_IS_##type(c))
#define MBFL_ARITHMETIC(op) \
  MBFL_BINARY(op, MBFL_IF(MBFL_ARE(NUMBER)); duk__vm_arith_binary_op(thr, b, c, DUK_DEC_A(ins), DUK_OP_##op); MBFL_NEXT)
#define MBFL_BITWISE(op)                                                                                         \
  MBFL_BINARY(op, MBFL_IF(MBFL_ARE(FASTINT)); duk__vm_bitwise_binary_op(thr, b, c, DUK_DEC_A(ins), DUK_OP_##op); \
              MBFL_NEXT)
/* A branch on the result usually follows. */
#define MBFL_GIVE(result)                                       \
  truth = result;                                               \
  mbfl_set_boolean(MBFL_A, truth);                              \
  if (*pc == DUK_ENC_OP_BC(DUK_OP_IFTRUE_R, DUK_DEC_A(ins))) {  \
    ++pc;                                                       \
    MBFL_BRANCH(truth)                                          \
  }                                                             \
  if (*pc == DUK_ENC_OP_BC(DUK_OP_IFFALSE_R, DUK_DEC_A(ins))) { \
    ++pc;                                                       \
    MBFL_BRANCH(!truth)                                         \
  }                                                             \
  MBFL_NEXT
#define MBFL_ORDER(op, is)                                             \
  MBFL_BINARY(                                                         \
      op,                                                              \
      if (DUK_LIKELY(MBFL_ARE(FASTINT))) {                             \
        MBFL_GIVE(DUK_TVAL_GET_FASTINT(b) is DUK_TVAL_GET_FASTINT(c)); \
      } if (MBFL_ARE(NUMBER)) {                                        \
        MBFL_GIVE(DUK_TVAL_GET_NUMBER(b) is DUK_TVAL_GET_NUMBER(c));   \
      } MBFL_IF(mbfl_is_text(b) && mbfl_is_text(c));                   \
      MBFL_GIVE(duk_js_string_compare(DUK_TVAL_GET_STRING(b), DUK_TVAL_GET_STRING(c)) is 0))
/* The instruction that a branch may skip is nearly always a jump. */
#define MBFL_BRANCH(skips)                                                        \
  if (DUK_UNLIKELY(meter->branches != NULL)) mbfl_count_branch(meter, pc, truth); \
  if (skips) {                                                                    \
    ++pc;                                                                         \
    MBFL_NEXT;                                                                    \
  }                                                                               \
  if (DUK_DEC_OP(*pc) == DUK_OP_JUMP) pc += 1 + mbfl_jump_distance(*pc);          \
  MBFL_NEXT;

static inline duk_int_t mbfl_jump_distance(duk_instr_t jump) { return (duk_int_t)DUK_DEC_ABC(jump) - DUK_BC_JUMP_BIAS; }

/* The table gives every opcode a default, and then overrides it for some. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Winitializer-overrides"
#endif

static DUK_NOINLINE DUK_HOT duk_instr_t* mbfl_dispatch(duk_context* thr, duk_activation* entry, duk_instr_t* pc) {
  /* clang-format off */
  static const void* const handlers[256] = {
      [0 ... 255] = &&other,
      MBFL_ONE(LDREG), MBFL_ONE(STREG), MBFL_ONE(LDCONST), MBFL_ONE(LDINT), MBFL_ONE(LDTHIS), MBFL_ONE(LDUNDEF),
      MBFL_ONE(LDNULL), MBFL_ONE(LDTRUE), MBFL_ONE(LDFALSE),
      MBFL_ONE(TYPEOF), MBFL_ONE(UNM), MBFL_FOUR(EQ), MBFL_FOUR(NEQ),
      MBFL_ONE(LNOT), MBFL_FOUR(SEQ), MBFL_FOUR(SNEQ), MBFL_FOUR(LT), MBFL_FOUR(LE), MBFL_FOUR(GT), MBFL_FOUR(GE),
      MBFL_FOUR(ADD), MBFL_FOUR(SUB), MBFL_FOUR(MUL), MBFL_FOUR(DIV), MBFL_FOUR(MOD),
      MBFL_FOUR(BAND), MBFL_FOUR(BOR), MBFL_FOUR(BXOR), MBFL_FOUR(BASL), MBFL_FOUR(BASR), MBFL_FOUR(BLSR),
      [DUK_OP_PREINCR ... DUK_OP_POSTDECR] = &&count_register,
      [DUK_OP_PREINCP_RR ... DUK_OP_POSTDECP_CC] = &&count_property,
      MBFL_FOUR(GETPROP), MBFL_FOUR(GETPROPC), MBFL_FOUR(PUTPROP),
      MBFL_ONE(GETVAR), MBFL_ONE(PUTVAR), MBFL_ONE(CSVAR_CR), MBFL_ONE(CSREG),
      MBFL_ONE(NEWOBJ), MBFL_ONE(NEWARR), MBFL_ONE(MPUTOBJ), MBFL_ONE(MPUTARR),
      MBFL_ONE(JUMP), MBFL_ONE(IFTRUE_R), MBFL_ONE(IFFALSE_R), MBFL_ONE(LABEL), MBFL_ONE(ENDLABEL),
      [DUK_OP_CALL0] = &&call, [DUK_OP_CALL1] = &&call,
      MBFL_ONE(RETREG), MBFL_ONE(RETUNDEF), MBFL_ONE(RETCONST), [DUK_OP_RETCONSTN] = &&RETCONST,
      MBFL_ONE(MBFL_STEP), MBFL_ONE(DEBUGGER),
  };
  /* clang-format on */
  static duk_tval undefined = {DUK_TAG_UNDEFINED, 0, {0}};
  mbfl_meter* const meter = MBFL_METER(thr->heap);
  duk_tval* registers = NULL;
  duk_tval* constants = NULL;
  duk_tval* value = NULL;
  duk_uint_fast32_t ins = 0;
  int truth = 0;

enter:
  registers = thr->valstack_bottom;
  constants = DUK_HCOMPFUNC_GET_CONSTS_BASE(NULL, (duk_hcompfunc*)thr->callstack_curr->func);
  MBFL_NEXT;
other:
  ++meter->slow_instructions;
  return pc - 1;

  /* clang-format off */
LDREG: DUK_TVAL_SET_TVAL(MBFL_A, MBFL_BC); MBFL_NEXT;
STREG: DUK_TVAL_SET_TVAL(MBFL_BC, MBFL_A); MBFL_NEXT;
LDCONST: DUK_TVAL_SET_TVAL(MBFL_A, constants + DUK_DEC_BC(ins)); MBFL_NEXT;
LDINT: DUK_TVAL_SET_I32(MBFL_A, (duk_int32_t)DUK_DEC_BC(ins) - (duk_int32_t)DUK_BC_LDINT_BIAS); MBFL_NEXT;
LDTHIS: DUK_TVAL_SET_TVAL(MBFL_BC, registers - 1); MBFL_NEXT;
LDUNDEF: DUK_TVAL_SET_UNDEFINED(MBFL_BC); MBFL_NEXT;
LDNULL: DUK_TVAL_SET_NULL(MBFL_BC); MBFL_NEXT;
LDTRUE: mbfl_set_boolean(MBFL_BC, 1); MBFL_NEXT;
LDFALSE: mbfl_set_boolean(MBFL_BC, 0); MBFL_NEXT;

TYPEOF: mbfl_type_of(thr, MBFL_BC, MBFL_A); MBFL_NEXT;
UNM: MBFL_IF(DUK_TVAL_IS_NUMBER(MBFL_BC)); duk__vm_arith_unary_op(thr, DUK_DEC_BC(ins), DUK_DEC_A(ins), DUK_OP_UNM); MBFL_NEXT;
  MBFL_BINARY(EQ, MBFL_IF(DUK_TVAL_GET_TAG(b) == DUK_TVAL_GET_TAG(c)); MBFL_GIVE(mbfl_strict_equals(b, c)))
  MBFL_BINARY(NEQ, MBFL_IF(DUK_TVAL_GET_TAG(b) == DUK_TVAL_GET_TAG(c)); MBFL_GIVE(!mbfl_strict_equals(b, c)))
LNOT: MBFL_GIVE(!mbfl_truth(MBFL_BC));
  MBFL_BINARY(SEQ, MBFL_GIVE(mbfl_strict_equals(b, c)))
  MBFL_BINARY(SNEQ, MBFL_GIVE(!mbfl_strict_equals(b, c)))
  MBFL_ORDER(LT, <) MBFL_ORDER(LE, <=) MBFL_ORDER(GT, >) MBFL_ORDER(GE, >=)

  MBFL_BINARY(ADD,
    if (DUK_LIKELY(MBFL_ARE(NUMBER))) { duk__vm_arith_add(thr, b, c, DUK_DEC_A(ins)); MBFL_NEXT; }
    MBFL_IF_DONE(mbfl_concatenate(thr, b, c, DUK_DEC_A(ins))))
  MBFL_ARITHMETIC(SUB) MBFL_ARITHMETIC(MUL) MBFL_ARITHMETIC(DIV) MBFL_ARITHMETIC(MOD)
  MBFL_BITWISE(BAND) MBFL_BITWISE(BOR) MBFL_BITWISE(BXOR) MBFL_BITWISE(BASL) MBFL_BITWISE(BASR) MBFL_BITWISE(BLSR)

  MBFL_BINARY(GETPROP, MBFL_IF(mbfl_get_property(thr, b, c, MBFL_A, MBFL_HINT)); MBFL_NEXT)
  MBFL_BINARY(GETPROPC, MBFL_IF(mbfl_get_method(thr, b, c, MBFL_A, MBFL_HINT)); MBFL_NEXT)
  MBFL_BINARY(PUTPROP,
    value = mbfl_writable_slot(meter, MBFL_A, b, MBFL_HINT);
    if (DUK_LIKELY(value != NULL)) { DUK_TVAL_SET_TVAL(value, c); MBFL_NEXT; }
    MBFL_IF_DONE(mbfl_add_property(thr, MBFL_A, b, c)))
      /* clang-format on */

      count_register : MBFL_IF(DUK_TVAL_IS_NUMBER(MBFL_BC));
  duk__prepost_incdec_reg_helper(thr, MBFL_A, MBFL_BC, DUK_DEC_OP(ins));
  MBFL_NEXT;
count_property:
  value = mbfl_writable_slot(meter, (ins & DUK_BC_REGCONST_B ? constants : registers) + DUK_DEC_B(ins),
                             (ins & DUK_BC_REGCONST_C ? constants : registers) + DUK_DEC_C(ins), MBFL_HINT);
  MBFL_IF(value != NULL && DUK_TVAL_IS_NUMBER(value));
  duk__prepost_incdec_reg_helper(thr, MBFL_A, value,
                                 (ins & DUK_BC_INCDECP_FLAG_DEC ? 1 : 0) | (ins & DUK_BC_INCDECP_FLAG_POST ? 2 : 0));
  MBFL_NEXT;

GETVAR:
  if (DUK_UNLIKELY(MBFL_NAME == meter->fork_name)) mbfl_reach_fork(thr, pc - 1);
  MBFL_IF(value = mbfl_variable(thr, MBFL_NAME, MBFL_HINT, 0));
  DUK_TVAL_SET_TVAL(MBFL_A, value);
  MBFL_NEXT;
PUTVAR:
  MBFL_IF(meter->watched == 0);
  MBFL_IF(value = mbfl_variable(thr, MBFL_NAME, MBFL_HINT, DUK_PROPDESC_FLAG_WRITABLE));
  mbfl_touch(meter, value, sizeof *value);
  DUK_TVAL_SET_TVAL(value, MBFL_A);
  MBFL_NEXT;
CSVAR_CR:
  MBFL_IF(value = mbfl_variable(thr, DUK_TVAL_GET_STRING(constants + DUK_DEC_B(ins)), MBFL_HINT, 0));
  DUK_TVAL_SET_TVAL(MBFL_A, value);
  DUK_TVAL_SET_UNDEFINED(MBFL_A + 1);
  MBFL_NEXT;
CSREG:
  DUK_TVAL_SET_TVAL(MBFL_BC, MBFL_A);
  DUK_TVAL_SET_UNDEFINED(MBFL_BC + 1);
  MBFL_NEXT;

NEWOBJ:
  MBFL_IF_DONE(mbfl_new_object(thr, DUK_DEC_A(ins), DUK_DEC_BC(ins)));
NEWARR:
  MBFL_IF_DONE(mbfl_new_array(thr, DUK_DEC_A(ins), DUK_DEC_BC(ins)));
MPUTOBJ:
  MBFL_IF(mbfl_fill_object(MBFL_A, MBFL_B, DUK_DEC_C(ins)));
  MBFL_NEXT;
MPUTARR:
  MBFL_IF(mbfl_fill_array(MBFL_A, DUK_TVAL_GET_FASTINT_U32(MBFL_B), MBFL_B + 1, DUK_DEC_C(ins) - 1));
  MBFL_NEXT;

JUMP:
  pc += mbfl_jump_distance(ins);
  MBFL_NEXT;
IFTRUE_R:
  truth = mbfl_truth(MBFL_BC);
  MBFL_BRANCH(truth)
IFFALSE_R:
  truth = mbfl_truth(MBFL_BC);
  MBFL_BRANCH(!truth)
LABEL:
  MBFL_IF(mbfl_open_label(thr, DUK_DEC_BC(ins), pc));
  pc += 2;
  MBFL_NEXT;
ENDLABEL:
  duk_hthread_catcher_unwind_nolexenv_norz(thr, thr->callstack_curr);
  MBFL_NEXT;

call:
  if (DUK_UNLIKELY(meter->lone_variant != NULL)) mbfl_bypass_site(meter, MBFL_BC);
  if (mbfl_enter_function(thr, MBFL_BC, DUK_DEC_A(ins), pc)) {
    pc = thr->callstack_curr->curr_pc;
    goto enter;
  }
  MBFL_IF_DONE(mbfl_call_intrinsic(thr, MBFL_BC, (duk_idx_t)DUK_DEC_A(ins)));
RETUNDEF:
  value = &undefined;
  goto leave;
RETCONST:
  value = constants + DUK_DEC_BC(ins);
  goto leave;
RETREG:
  value = MBFL_BC;
leave:
  MBFL_IF(thr->callstack_curr != entry && mbfl_leave_function(thr, value));
  pc = thr->callstack_curr->curr_pc;
  goto enter;

MBFL_STEP:
  if (DUK_UNLIKELY(++meter->steps > meter->checkpoint)) {
    *thr->ptr_curr_pc = pc;
    mbfl_checkpoint(thr, meter);
  }
  MBFL_NEXT;
DEBUGGER:
  ++meter->hits[DUK_DEC_ABC(ins) - 1];
  MBFL_NEXT;
}
