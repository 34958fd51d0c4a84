/* Includes every header of the core library, lofx::lofx. <lofx/gl.h>, <lofx/io.h> and
   <lofx/models.h> belong to separate libraries. */
#ifndef LOFX_LOFX_H
#define LOFX_LOFX_H

#include <lofx/archive.h>
#include <lofx/base.h>
#include <lofx/blob_shadow.h>
#include <lofx/camera.h>
#include <lofx/chain.h>
#include <lofx/chromatic_aberration.h>
#include <lofx/color_grade.h>
#include <lofx/composite.h>
#include <lofx/context.h>
#include <lofx/cue.h>
#include <lofx/custom.h>
#include <lofx/draw.h>
#include <lofx/effect.h>
#include <lofx/environment.h>
#include <lofx/fisheye.h>
#include <lofx/flash.h>
#include <lofx/geometry.h>
#include <lofx/glow.h>
#include <lofx/heat_haze.h>
#include <lofx/hemisphere.h>
#include <lofx/kind.h>
#include <lofx/lamps.h>
#include <lofx/lens_splash.h>
#include <lofx/level.h>
#include <lofx/light.h>
#include <lofx/marks.h>
#include <lofx/mesh.h>
#include <lofx/model.h>
#include <lofx/params.h>
#include <lofx/particles.h>
#include <lofx/planar_shadow.h>
#include <lofx/program.h>
#include <lofx/quality.h>
#include <lofx/scene.h>
#include <lofx/screen_shake.h>
#include <lofx/shockwave.h>
#include <lofx/snow_shadows.h>
#include <lofx/texture.h>
#include <lofx/tilt_shift.h>
#include <lofx/vignette.h>
#include <lofx/water.h>
#include <lofx/world.h>

#endif
