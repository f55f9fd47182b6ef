enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_libraries REQUIRED IMPORTED_TARGET cairo jansson box2d bullet)
find_package(fcl REQUIRED)
find_library(embree_library NAMES embree4 embree3 REQUIRED)
find_library(chipmunk_library chipmunk REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp contestants/*.cpp)
add_executable(carom_bench ${sources})
carom_apply_settings(carom_bench)
set_target_properties(carom_bench PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_include_directories(carom_bench PRIVATE .)
target_compile_definitions(carom_bench PRIVATE
    COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
target_link_libraries(carom_bench PRIVATE
    carom::carom carom::io PkgConfig::bench_libraries fcl ${embree_library} ${chipmunk_library})
