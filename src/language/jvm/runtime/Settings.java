package kata_judge;

import java.io.ByteArrayInputStream;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * The settings that the core of the JDK and of Groovy keep for the whole JVM. They outlive a copy of the
 * entry, so they are noted before it first loads, and put back before each further copy.
 */
final class Settings {
    /** Undoes changes to Groovy's classes. Null unless `MetaClasses` has set it. */
    static Runnable restoreMetaClasses;

    private final Properties properties = (Properties) System.getProperties().clone();
    private final Locale locale = Locale.getDefault();
    private final PrintStream out = System.out;
    private final PrintStream err = System.err;
    private final String threadName = Thread.currentThread().getName();
    private final Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();

    void restore() {
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        // It is found anew from the properties.
        TimeZone.setDefault(null);
        // The last copy may have closed its own.
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(out);
        System.setErr(err);
        Thread.currentThread().setName(threadName);
        Thread.currentThread().setPriority(Thread.NORM_PRIORITY);
        Thread.currentThread().setUncaughtExceptionHandler(null);
        Thread.setDefaultUncaughtExceptionHandler(handler);
        // This clears the flag.
        Thread.interrupted();
        if (restoreMetaClasses != null) {
            restoreMetaClasses.run();
        }
    }

    /** Whether a thread of the entry's lives on. The common pool's may, if they have nothing to do. */
    boolean areThreadsLeft() {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        int count = Thread.enumerate(threads);
        for (int index = 0; index < count; index++) {
            boolean isCommon = threads[index] instanceof ForkJoinWorkerThread worker
                && worker.getPool() == ForkJoinPool.commonPool();
            if (threads[index] != Thread.currentThread() && !isCommon) {
                return true;
            }
        }
        return !ForkJoinPool.commonPool().isQuiescent();
    }
}
