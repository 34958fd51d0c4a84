/* What --set and --without do to a plan. Failures are reported. */
#ifndef VIEWER_OVERRIDES_H
#define VIEWER_OVERRIDES_H

#include "plan.h"

/* Each takes a list that ends with NULL, and refuses a name that reaches nothing, since it would
   quietly do nothing. A name is an effect's or, for --set, an emitter's. Failing those, it is a
   kind's, and reaches every effect of that kind. */

/* Applies each "NAME.PARAMETER=VALUE", in order. */
bool overrides_set(lofx_context *ctx, plan *target, const char *const *settings);

/* "particles" is accepted, and is left to the caller: they play on, unseen. A plan that
   has been `edited` may have lost an effect, so then any name is accepted. */
bool overrides_leave_out(plan *target, const char *const *names, bool edited);

#endif
