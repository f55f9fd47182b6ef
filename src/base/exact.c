#include "base/exact.h"

double exact_sum(double *terms, size_t count)
{
    // What has been added so far is kept as parts that do not overlap, from the smallest up. There
    // are few, once zeros are dropped.
    size_t parts = 0;
    for (size_t k = 0; k < count; k++) {
        double carry = terms[k];
        if (carry == 0)
            continue;
        size_t kept = 0;
        for (size_t i = 0; i < parts; i++) {
            double sum = carry + terms[i], taken = sum - carry;
            double error = (carry - (sum - taken)) + (terms[i] - taken);
            terms[kept] = error;
            kept += error != 0;
            carry = sum;
        }
        terms[kept] = carry;
        parts = kept + 1;
    }
    double total = 0;
    for (size_t k = 0; k < parts; k++)
        total += terms[k];
    return total;
}
