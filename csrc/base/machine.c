/* What this build and this CPU can do. */
#include "hecc.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

#ifdef __x86_64__
/* Whether the system saves the registers of AVX-512. The Intel SDM (volume 1, section 15.2) asks
 * for bits 1, 2, 5, 6 and 7 of XCR0. */
static bool saves_wide_registers(void) {
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || !(ecx & bit_OSXSAVE))
        return false;
    __asm__("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (eax & 0xe6) == 0xe6;
}
#endif

static unsigned ask_cpu(void) {
    unsigned features = 0;
#ifdef __x86_64__
    unsigned eax, ebx, ecx, edx;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_PCLMUL)
        features |= HECC_CPU_PCLMUL;
    if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) {
        if (ebx & bit_BMI && ebx & bit_BMI2)
            features |= HECC_CPU_BMI2;
        if (ebx & bit_ADX)
            features |= HECC_CPU_ADX;
        if (ebx & bit_AVX512F && ebx & bit_AVX512DQ && ebx & bit_AVX512IFMA &&
            saves_wide_registers())
            features |= HECC_CPU_IFMA;
    }
#endif
    return features;
}

/* Written once, when the library is loaded: cpuid traps to the hypervisor in a virtual machine. */
static unsigned cpu_features;

__attribute__((constructor)) static void remember_cpu(void) {
    cpu_features = ask_cpu();
}

unsigned hecc_cpu_features(void) {
    return cpu_features;
}

__attribute__((unused)) static bool has_all(unsigned features) {
    return (cpu_features & features) == features;
}

bool hecc_backend_available(hecc_backend backend) {
    switch (backend) {
    case HECC_PORTABLE:
        return true;
    case HECC_X86_64:
#ifdef HECC_HAVE_X86_64
        return has_all(HECC_CPU_BMI2 | HECC_CPU_ADX | HECC_CPU_PCLMUL);
#else
        return false;
#endif
    case HECC_GMP:
#ifdef HECC_HAVE_GMP
        return true;
#else
        return false;
#endif
    }
    return false;
}

const char *hecc_compiler(void) {
#ifdef __clang__
    return "clang " __clang_version__;
#else
    return "gcc " __VERSION__;
#endif
}
