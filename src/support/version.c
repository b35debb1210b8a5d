#include "config.h"
#include "holedox.h"

const char *hdx_version(void)
{
    return PACKAGE_VERSION;
}
