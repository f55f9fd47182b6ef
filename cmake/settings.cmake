# The language, warnings and floating-point rules of every target in the project.
function(carom_apply_settings target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden)
    target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8
            $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>
            $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
        return()
    endif()
    # The same bits everywhere: no fused multiply-add, and no fast maths from a parent project.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${CAROM_WERROR}>:-Werror>)
    # MinGW's isfinite and isnan draw this warning themselves, for any double.
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()
