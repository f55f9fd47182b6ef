# What `cmake --install` lays out. Paths are relative, so the installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
file(RELATIVE_PATH libraries_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH headers_from_libraries
    ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# A static library leaves `links` to its user's linker; a shared one has them already.
function(carom_install_library target description requires links)
    if(BUILD_SHARED_LIBS)
        set(links "")
        set(defines -DCAROM_SHARED)
    endif()
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library.pc.in ${target}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    install(TARGETS ${target} EXPORT carom)
endfunction()

carom_install_library(carom "${PROJECT_DESCRIPTION}" "" "-lm -pthread")
install(DIRECTORY include/carom TYPE INCLUDE PATTERN io.h EXCLUDE)

if(CAROM_BUILD_TOOLS)
    carom_install_library(carom_io "Level files and tables for Carom" carom "${CAROM_IO_LINKS}")
    install(FILES include/carom/io.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/carom)
    install(TARGETS carom_command)
    install(FILES cli/carom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    if(BUILD_SHARED_LIBS)
        set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
        set_target_properties(carom_io PROPERTIES INSTALL_RPATH ${origin})
        set_target_properties(carom_command PROPERTIES INSTALL_RPATH ${origin}/${libraries_from_bin})
    endif()
endif()

write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT carom NAMESPACE carom:: FILE carom-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/carom-config.cmake ${PROJECT_BINARY_DIR}/carom-config-version.cmake
    DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME carom-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    include(CPack)
endif()
