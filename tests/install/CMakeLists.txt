# A project of its own, which knows Carom only as an installed package.
cmake_minimum_required(VERSION 3.21)
project(carom_user LANGUAGES C)

find_package(carom REQUIRED)
add_executable(user user.c)
target_link_libraries(user PRIVATE carom::carom carom::io)
