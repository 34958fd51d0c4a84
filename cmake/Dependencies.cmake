# Fetches a pinned revision of whatever Optional.cmake did not find for lofx::io. Sets LOFX_JANSSON
# to a target and LOFX_STB_DIR to the folder of stb_image.h.

include(FetchContent)

# A game that declares either name first chooses the revision.
FetchContent_Declare(jansson
  GIT_REPOSITORY https://github.com/akheron/jansson.git
  GIT_TAG dbb5fb3636e155fccfce4cd215de752779bd6971) # 2.15.1
FetchContent_Declare(stb
  GIT_REPOSITORY https://github.com/nothings/stb.git
  GIT_TAG 31c1ad37456438565541f4919958214b6e762fb4) # stb_image 2.30

function(lofx_fetch_jansson)
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(JANSSON_BUILD_DOCS OFF)
  set(JANSSON_EXAMPLES OFF)
  set(JANSSON_WITHOUT_TESTS ON)
  # A shared lofx::io keeps it inside. A static one is of no use unless it is installed too.
  set(CMAKE_C_VISIBILITY_PRESET hidden)
  set(JANSSON_INSTALL OFF)
  if(LOFX_INSTALL AND NOT BUILD_SHARED_LIBS)
    set(JANSSON_INSTALL ON)
  endif()
  FetchContent_MakeAvailable(jansson)
endfunction()

if(TARGET PkgConfig::JANSSON)
  set(LOFX_JANSSON PkgConfig::JANSSON CACHE INTERNAL "")
else()
  if(NOT TARGET jansson)
    message(STATUS "lofx::io needs Jansson: fetching it (LOFX_IO=OFF does without)")
    lofx_fetch_jansson()
  endif()
  set(LOFX_JANSSON jansson CACHE INTERNAL "")
endif()

if(NOT LOFX_STB_DIR)
  message(STATUS "lofx::io needs stb_image: fetching it (LOFX_IO=OFF does without)")
  FetchContent_MakeAvailable(stb)
  FetchContent_GetProperties(stb)
  set(LOFX_STB_DIR ${stb_SOURCE_DIR} CACHE PATH "The folder of stb_image.h" FORCE)
endif()
