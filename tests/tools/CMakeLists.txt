# The readers are tested through their header, and the command by running it.
add_compile_definitions(SEEDS_PATH="${PROJECT_SOURCE_DIR}/tests/fuzz/seeds")
file(GLOB sources CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    carom_add_test(${name} ${source})
    target_link_libraries(${name} PRIVATE carom::io)
    if(name MATCHES "^test_command")
        add_dependencies(${name} carom_command)
        target_compile_definitions(${name} PRIVATE COMMAND_PATH="$<TARGET_FILE:carom_command>")
    endif()
endforeach()

target_include_directories(test_mixed_crowd PRIVATE ${PROJECT_SOURCE_DIR}/src/2d)

# What the command writes is read back: JSON, pictures, and C headers, which are compiled.
pkg_check_modules(readers REQUIRED IMPORTED_TARGET cairo jansson)
target_link_libraries(test_command_info PRIVATE PkgConfig::readers)
target_link_libraries(test_command_pictures PRIVATE PkgConfig::readers)
target_compile_definitions(test_command_convert PRIVATE
    "COMPILER=\"'${CMAKE_C_COMPILER}' ${CMAKE_C_FLAGS} -I'${PROJECT_SOURCE_DIR}/include'\""
    "CORE=\"'$<TARGET_FILE:carom>' -Wl,-rpath,'$<TARGET_FILE_DIR:carom>' -lm -pthread\"")

# A locale to read under, since few systems have one installed that would show a fault.
target_compile_definitions(test_locale PRIVATE LOCALES_PATH="${CMAKE_CURRENT_BINARY_DIR}")
if(EXISTS /usr/share/i18n/locales/tr_TR)
    add_custom_command(OUTPUT tr_TR/LC_NUMERIC COMMAND localedef -i tr_TR -f ISO-8859-9 ./tr_TR)
    target_sources(test_locale PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tr_TR/LC_NUMERIC)
endif()

# The reader's allocations are made to fail by wrapping them, which takes a static library.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS)
    carom_add_test(test_io_memory io_memory.c)
    target_link_libraries(test_io_memory PRIVATE carom::io)
    target_link_options(test_io_memory PRIVATE LINKER:--wrap=calloc,--wrap=realloc)
endif()
