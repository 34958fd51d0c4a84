# `run` builds these outside the checkout. Compiling them here too lets clang-tidy see them.
add_library(lofx_package_sources OBJECT game/bare.c game/own_libraries.c game/scene.c
            game/rock.c game/tour.c)
lofx_use_warnings(lofx_package_sources)
target_compile_options(lofx_package_sources PRIVATE ${unoptimised})
target_include_directories(lofx_package_sources SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/glad/include
                           ${LOFX_STB_DIR})
target_link_libraries(lofx_package_sources PRIVATE lofx::gl lofx_headless)

add_executable(lofx-crash-report game/crash_report.c)
lofx_use_warnings(lofx-crash-report)
target_link_libraries(lofx-crash-report PRIVATE lofx::lofx)
add_test(NAME crash_report COMMAND lofx-crash-report)
