package io.warcflow.benchmarks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** Lets contenders take turns, and keeps each one's median. The first round only warms the JVM up. */
final class Rounds {
    private Rounds() {}

    /** Each contender returns the seconds that it took. */
    static Map<String, Double> medians(int rounds, Map<String, Callable<Double>> contenders) throws Exception {
        Map<String, List<Double>> seconds = new LinkedHashMap<>();
        for (int round = 0; round <= rounds; round++) {
            for (Map.Entry<String, Callable<Double>> contender : contenders.entrySet()) {
                double taken = contender.getValue().call();
                if (round > 0) {
                    seconds.computeIfAbsent(contender.getKey(), name -> new ArrayList<>())
                            .add(taken);
                }
            }
        }
        Map<String, Double> medians = new LinkedHashMap<>();
        seconds.forEach(
                (name, all) -> medians.put(name, all.stream().sorted().toList().get(all.size() / 2)));
        return medians;
    }

    /** The CPU seconds of the whole process while some work runs, so that its garbage collection counts too. */
    static double cpuSeconds(Callable<?> work) throws Exception {
        var system = java.lang.management.ManagementFactory.getPlatformMXBean(
                com.sun.management.OperatingSystemMXBean.class);
        long before = system.getProcessCpuTime();
        work.call();
        return (system.getProcessCpuTime() - before) / 1e9;
    }
}
