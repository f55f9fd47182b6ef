# carom.wasm: every public function of the core, with the few helpers that JavaScript needs.
add_executable(carom_wasm makers.c)
carom_apply_settings(carom_wasm)
set_target_properties(carom_wasm PROPERTIES
    OUTPUT_NAME carom SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

foreach(dimension 2 3)
    add_library(carom_wasm_${dimension}d OBJECT lines.c)
    carom_apply_settings(carom_wasm_${dimension}d)
    target_compile_definitions(carom_wasm_${dimension}d PRIVATE DIM=${dimension})
    target_link_libraries(carom_wasm_${dimension}d PRIVATE carom)
    target_link_libraries(carom_wasm PRIVATE carom_wasm_${dimension}d)
endforeach()

target_link_libraries(carom_wasm PRIVATE -Wl,--whole-archive carom -Wl,--no-whole-archive)

# The stack comes first so that overflowing it traps. Under 2 GiB, no address looks negative.
math(EXPR max_memory "(1 << 31) - (1 << 16)")
target_link_options(carom_wasm PRIVATE -mexec-model=reactor
    LINKER:--export-dynamic,--export=malloc,--export=free,--strip-all
    LINKER:--stack-first,-z,stack-size=1048576,--max-memory=${max_memory})

# The npm package's dist/: the module, and the TypeScript compiled against the headers' layouts.
cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH package)
set(tsc ${PROJECT_SOURCE_DIR}/node_modules/.bin/tsc)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
    ${package}/src/*.ts ${package}/tools/*.ts ${PROJECT_SOURCE_DIR}/include/*.h)
list(FILTER inputs EXCLUDE REGEX /src/generated/)
add_custom_command(OUTPUT ${package}/dist/carom.wasm
    DEPENDS carom_wasm ${inputs} ${package}/tsconfig.json
    WORKING_DIRECTORY ${package} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf dist
    COMMAND ${tsc} --project tools
    COMMAND node build/generate.js $<TARGET_FILE:carom_wasm>
    COMMAND ${tsc}
    COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE .
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:carom_wasm> dist/)
add_custom_target(carom_package DEPENDS ${package}/dist/carom.wasm)
