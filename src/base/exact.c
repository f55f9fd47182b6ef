#include "base/exact.h"

double exact_sum(double *terms, size_t count)
{
    // The terms before `k` are kept as parts that do not overlap, from the smallest up.
    for (size_t k = 1; k < count; k++) {
        double carry = terms[k];
        for (size_t i = 0; i < k; i++) {
            double sum = carry + terms[i], taken = sum - carry;
            terms[i] = (carry - (sum - taken)) + (terms[i] - taken);
            carry = sum;
        }
        terms[k] = carry;
    }
    double total = 0;
    for (size_t k = 0; k < count; k++)
        total += terms[k];
    return total;
}
