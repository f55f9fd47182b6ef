# The package's extension modules. pyproject.toml at the root drives this build.

# CMake knows the stable ABI from 3.26. Only Windows needs that, to link the right library.
if(WIN32)
    find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)
    set(python_library Python::SABIModule)
    set(module_suffix .pyd)
else()
    find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
    set(python_library Python::Module)
    set(module_suffix .abi3.so)
endif()

# Makes a module that offers all that the headers declare.
function(carom_add_python_module name library)
    set(table ${CMAKE_CURRENT_BINARY_DIR}/${name}_table.c)
    set(generator ${CMAKE_CURRENT_SOURCE_DIR}/native/generate.py)
    add_custom_command(OUTPUT ${table} DEPENDS ${generator} ${ARGN} VERBATIM
        COMMAND Python::Interpreter ${generator} ${table} ${ARGN})
    add_library(${name} MODULE native/module.c ${table})
    set_target_properties(${name} PROPERTIES PREFIX "" SUFFIX ${module_suffix})
    carom_apply_settings(${name})
    target_compile_definitions(${name} PRIVATE Py_LIMITED_API=0x030B0000 MODULE_INIT=PyInit_${name})
    target_include_directories(${name} PRIVATE native)
    target_link_libraries(${name} PRIVATE ${library} ${python_library})
    # The process may hold another copy of the library, which must not stand in for this one.
    target_link_options(${name} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
    install(TARGETS ${name} LIBRARY DESTINATION carom COMPONENT python)
    add_dependencies(carom_python ${name})
endfunction()

add_custom_target(carom_python)

set(io_header ${PROJECT_SOURCE_DIR}/include/carom/io.h)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h)
list(REMOVE_ITEM headers ${io_header})
carom_add_python_module(_core carom::carom ${headers} ${CMAKE_CURRENT_SOURCE_DIR}/native/loops.h)

foreach(dimension 2 3)
    set(loops carom_python_loops_${dimension}d)
    add_library(${loops} OBJECT native/loops.c)
    carom_apply_settings(${loops})
    set_target_properties(${loops} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${loops} PRIVATE DIM=${dimension})
    target_link_libraries(${loops} PRIVATE carom::carom)
    target_link_libraries(_core PRIVATE ${loops})
endforeach()

# A module of their own, so that the rest imports quickly, and where their libraries are missing.
if(TARGET carom::io)
    carom_add_python_module(_loaders carom::io ${io_header})
    set_target_properties(_loaders PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

# Plain C on the library, for the tests and the benchmark to compare the package with.
foreach(dimension 2 3)
    set(reference reference_${dimension}d)
    add_library(${reference} MODULE EXCLUDE_FROM_ALL tests/reference.c)
    carom_apply_settings(${reference})
    target_compile_definitions(${reference} PRIVATE DIM=${dimension})
    target_link_libraries(${reference} PRIVATE carom::carom)
endforeach()
