package kata_judge;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;

/**
 * Ends the JVM once a garbage collection leaves more on the heap than the entry may hold. Left alone,
 * the JVM would collect such a heap again and again, for many seconds, before it gave up.
 */
public final class HeapWatch implements Runnable {
    private static final long LIMIT = Long.getLong("kata.heap");
    /** More than the nursery holds. */
    private static final long CROWD = 48 << 20;

    public HeapWatch() {}

    /** Starts watching, on a thread that sleeps between collections. */
    @Override
    public void run() {
        // Outside the entry's group, so that `Thread.activeCount()` is what the entry expects.
        Thread thread = new Thread(Thread.currentThread().getThreadGroup().getParent(), "heap watch") {
            @Override
            public void run() {
                watch();
            }
        };
        thread.setDaemon(true);
        thread.start();
    }

    /** Collects what earlier cases have left, if that is much, so that the next does not pay for it. */
    static void collectIfCrowded() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > CROWD) {
            System.gc();
        }
    }

    private void watch() {
        Runtime runtime = Runtime.getRuntime();
        ReferenceQueue<Object> collected = new ReferenceQueue<>();
        while (true) {
            Reference<Object> bait = new WeakReference<>(new Object(), collected);
            // The first figure includes garbage, but costs nothing.
            if (runtime.totalMemory() - runtime.freeMemory() > LIMIT && survivingBytes() > LIMIT) {
                System.err.println("Terminating due to java.lang.OutOfMemoryError");
                System.err.flush();
                runtime.halt(1);
            }
            try {
                collected.remove();
            } catch (InterruptedException byTheEntry) {
                // Watching goes on.
            }
            Reference.reachabilityFence(bait);
        }
    }

    /** What each part of the heap held after it was last collected. */
    private static long survivingBytes() {
        long bytes = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            bytes += pool.getType() == MemoryType.HEAP ? pool.getCollectionUsage().getUsed() : 0;
        }
        return bytes;
    }
}
