# The instruction sets that kernels are compiled for on this target, and the flags of each.
set(carom_instruction_sets scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    list(APPEND carom_instruction_sets avx2)
    set(carom_flags_avx2 -mavx2 -mbmi -mpopcnt)
endif()
