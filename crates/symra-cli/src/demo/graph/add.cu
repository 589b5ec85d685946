// The arithmetic of `symra demo graph`.

struct Sum {
    int* result;
    const int *first, *second;
    unsigned long long len;
};

extern "C" __global__ void add(const Sum sum) {
    for (unsigned at = threadIdx.x; at < sum.len; at += blockDim.x) sum.result[at] = sum.first[at] + sum.second[at];
}
