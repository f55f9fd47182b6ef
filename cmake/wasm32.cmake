# A toolchain file: builds the core for WebAssembly with clang, lld and wasi-libc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)

# A module cannot ask what its engine supports, so these are the baseline. Every engine that has
# SIMD128 has the others.
set(CMAKE_C_FLAGS_INIT "-msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext")

set(CAROM_BUILD_TOOLS OFF CACHE BOOL "Build libcarom_io and the carom command")
