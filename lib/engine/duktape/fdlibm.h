// Math functions that round as V8's do in Node.js 20; the system's libm often
// differs in the last bit. Special cases follow ECMAScript (pow(1, NaN) is NaN)
// and errno is never set. Built by cmake/fdlibm.cmake.
#ifndef MBFL_ENGINE_DUKTAPE_FDLIBM_H
#define MBFL_ENGINE_DUKTAPE_FDLIBM_H

#ifdef __cplusplus
extern "C" {
#endif

double mbfl_sin(double x);
double mbfl_cos(double x);
double mbfl_tan(double x);
double mbfl_asin(double x);
double mbfl_acos(double x);
double mbfl_atan(double x);
double mbfl_atan2(double y, double x);
double mbfl_sinh(double x);
double mbfl_cosh(double x);
double mbfl_tanh(double x);
double mbfl_asinh(double x);
double mbfl_acosh(double x);
double mbfl_atanh(double x);
double mbfl_exp(double x);
double mbfl_expm1(double x);
double mbfl_log(double x);
double mbfl_log1p(double x);
double mbfl_log2(double x);
double mbfl_log10(double x);
double mbfl_pow(double x, double y);
double mbfl_cbrt(double x);

#ifdef __cplusplus
}
#endif

#endif
