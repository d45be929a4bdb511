// NVIDIA's run-time compiler as hiprtc. What it calls PTX or a cubin is a code object of ours, and is not text.
#pragma once
#include <hip/hiprtc.h>
#include <hipts/generated/nvrtc_names.h>

#define nvrtcGetCUBIN hiprtcGetCode
#define nvrtcGetCUBINSize hiprtcGetCodeSize
#define nvrtcGetPTX hiprtcGetCode
#define nvrtcGetPTXSize hiprtcGetCodeSize

// Unlike hiprtc, NVRTC takes lists that are constant at both levels.
#undef nvrtcCreateProgram
#undef nvrtcCompileProgram

inline nvrtcResult nvrtcCreateProgram(nvrtcProgram* program, const char* source, const char* name, int count,
                                      const char* const* headers, const char* const* names) {
  return hiprtcCreateProgram(program, source, name, count, (const char**)headers, (const char**)names);
}

inline nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char* const* options) {
  return hiprtcCompileProgram(program, count, (const char**)options);
}
