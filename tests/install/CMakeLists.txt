# A project of its own, which knows Carom only as an installed package or, given CAROM_URL, as a
# repository.
cmake_minimum_required(VERSION 3.21)
project(carom_user LANGUAGES C)

if(CAROM_URL)
    include(FetchContent)
    FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_URL} GIT_TAG main)
    FetchContent_MakeAvailable(carom)
else()
    find_package(carom 1 REQUIRED)
    add_executable(user user.c)
    target_link_libraries(user PRIVATE carom::carom carom::io)
endif()
add_subdirectory(../tour tour)
