package aiinterface;

/** Lock-step with the real game's flaw: a signal that nobody is waiting for is lost. */
public class ThreadController {
    private static final ThreadController instance = new ThreadController();
    private final Object[] signals = {new Object(), new Object()};
    private boolean processedAI1, processedAI2;

    public static ThreadController getInstance() { return instance; }

    public synchronized void wakeAis(boolean thenWait) throws InterruptedException {
        for (Object signal : signals) {
            synchronized (signal) { signal.notify(); }
        }
        if (thenWait) wait();
    }

    void awaitSignal(int side) {
        synchronized (signals[side]) {
            try {
                signals[side].wait();
            } catch (InterruptedException interruption) {
                interruption.printStackTrace();
            }
        }
    }

    synchronized void reportDone(int side) {
        processedAI1 |= side == 0;
        processedAI2 |= side == 1;
        if (processedAI1 && processedAI2) {
            processedAI1 = processedAI2 = false;
            notify();
        }
    }
}
