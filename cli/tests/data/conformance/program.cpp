#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int recurse(volatile int depth) {
    return recurse(depth + 1) + depth;
}

int main() {
    std::string what, path;
    std::getline(std::getline(std::cin, what), path);
    if (what == "behave") {
        long long sum = 0;
        for (long long number; std::cin >> number;) sum += number;
        std::cout << sum << '\n';
    }
    if (what == "echo") std::cout << std::cin.rdbuf();
    if (what == "print") std::cerr << "to err\n";
    if (what == "wrong" || what == "print") std::cout << "2\n";
    if (what == "read") std::cout << 1 + std::ifstream(path).is_open() << '\n';
    if (what == "crash" || what == "exit") std::cout << 1 << std::endl;
    if (what == "crash") return what.at(99); // crashes here
    if (what == "exit") return 3;
    if (what == "recurse") return recurse(0);
    for (volatile bool spin = what == "spin"; spin;) {}
    for (std::vector<std::string> hoard; what == "hoard";) hoard.emplace_back(1 << 20, 'x');
    while (what == "flood") std::cout << std::string(1000, 'x') << '\n';
}
