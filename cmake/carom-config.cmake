# Gives carom::carom, and carom::io if it was built.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/carom-targets.cmake)
