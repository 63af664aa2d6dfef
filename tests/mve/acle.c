// Calls the gallery's intrinsics, by their full and their polymorphic names.
#include "generated.h"

int16x8_t blend(int16x8_t a, int16x8_t b) {
  mve_pred16_t equal = vcmpeqq(a, b);
  return vmulq_m(vaddq_s16(a, b), vsubq_x(a, b, equal), vaddq(b, 3), equal);
}

float32x4_t sum(float32x4_t a, float32x4_t b) { return __arm_vaddq(a, b); }

uint32x4_t widen(uint16x8_t a) { return vaddq(vmovlbq(a), vmulltq_int(a, a)); }

uint8x16_t shift(uint8x16_t a) { return vshrq(vaddq(vshlq_n(a, 7), vidupq_u8(0, 4)), 3); }
