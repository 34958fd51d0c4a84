# The readers of other tools' files. Their libraries go into the program only.
pkg_check_modules(IMPORT REQUIRED IMPORTED_TARGET GLOBAL expat libplist-2.0 zlib libtiff-4)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(lofx_import STATIC ${sources})
lofx_use_warnings(lofx_import)
target_compile_definitions(lofx_import PUBLIC _XOPEN_SOURCE=700)
target_include_directories(lofx_import PUBLIC ..)
target_link_libraries(lofx_import PUBLIC lofx::io PRIVATE PkgConfig::IMPORT PkgConfig::VIEWER_STB m)
