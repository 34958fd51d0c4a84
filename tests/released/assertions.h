/* Turns each line of interface.def into a check by the compiler. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* With no padding, no field can slip in between two others unseen. */
#pragma pack(1)

#define SAME_TYPE(a, b) __builtin_types_compatible_p(__typeof__(a) *, __typeof__(b) *)
#define MEMBER(owner, name) (((owner *)0)->name)

#define DEFINED(name) _Static_assert(sizeof(name), #name);
#define VALUE(name, value) _Static_assert((name) == (value), #name " has another value");
#define TYPE(name, type) _Static_assert(SAME_TYPE(name, type), #name " has another type");
#define FIELD(owner, name, type)                                                                   \
    _Static_assert(SAME_TYPE(MEMBER(owner, name), type), #owner "." #name " has another type");
#define FIRST(owner, name) _Static_assert(offsetof(owner, name) == 0, #owner "." #name " moved");
#define NEXT(owner, before, name)                                                                  \
    _Static_assert(offsetof(owner, name) ==                                                        \
                       offsetof(owner, before) + sizeof MEMBER(owner, before),                     \
                   #owner "." #name " moved");
