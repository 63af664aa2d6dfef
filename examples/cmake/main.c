#include <stdio.h>

int main(void) {
#define OP(name, size) printf("%s %d\n", #name, size);
#include "opcodes.h"
}
