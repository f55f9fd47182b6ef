# libcarom. Shared folders are compiled once for each dimension, and files named *_kernels.c once
# more for each instruction set.
find_package(Threads REQUIRED)

set(folders_2d 2d level shape region broad mover world world/2d)
set(folders_3d 3d level shape region broad mover world world/3d)

function(carom_compile_as_core target)
    carom_apply_settings(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(${target} PRIVATE . ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(${target} PRIVATE
        CAROM_BUILDING $<$<BOOL:${CAROM_EMULATE_AVX512}>:CAROM_EMULATE_AVX512>
        $<$<BOOL:${BUILD_SHARED_LIBS}>:CAROM_SHARED>)
    foreach(set IN LISTS carom_instruction_sets)
        string(TOUPPER ${set} set)
        target_compile_definitions(${target} PRIVATE CAROM_HAS_${set})
    endforeach()
endfunction()

function(carom_add_part target dimension)
    add_library(${target} OBJECT ${ARGN})
    carom_compile_as_core(${target})
    target_include_directories(${target} PRIVATE ${dimension})
    target_sources(carom PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

file(GLOB base_sources CONFIGURE_DEPENDS base/*.c)
add_library(carom ${base_sources})
add_library(carom::carom ALIAS carom)
carom_compile_as_core(carom)
set_target_properties(carom PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(carom INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_definitions(carom INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:CAROM_SHARED>)
target_link_libraries(carom PRIVATE Threads::Threads PUBLIC $<$<NOT:$<BOOL:${MSVC}>>:m>)

foreach(dimension 2d 3d)
    list(TRANSFORM folders_${dimension} APPEND /*.c OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    set(kernels ${sources})
    list(FILTER sources EXCLUDE REGEX "_kernels\\.c$")
    list(FILTER kernels INCLUDE REGEX "_kernels\\.c$")
    carom_add_part(carom_${dimension} ${dimension} ${sources})
    foreach(set IN LISTS carom_instruction_sets)
        set(part carom_${dimension}_${set})
        carom_add_part(${part} ${dimension} ${kernels})
        carom_compile_for_set(${part} ${set})
    endforeach()
endforeach()
