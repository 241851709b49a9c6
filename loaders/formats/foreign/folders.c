#include "loaders/formats/foreign/folders.h"

#include <sys/stat.h>

#include "loaders/formats/foreign/advice.h"

void foreign_explain_folder(const char *path, struct error *error)
{
    struct span name = span_of(path);
    span_take_suffix(&name, SPAN("/"));
    struct stat status;
    if (span_ends_with(name, SPAN(".trace")) && stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        foreign_refuse(error, "an Instruments recording",
                       "open it with xctrace export --input FILE --xpath "
                       "'//table[@schema=\"time-profile\"]' | inferno-collapse-xctrace | ncprof");
}
