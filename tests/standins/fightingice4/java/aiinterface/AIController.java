package aiinterface;

import java.util.*;
import struct.*;

/** Serves one AI. Now and then it is slow to go back to waiting, and so misses its signal. */
public class AIController extends Thread {
    private static final int KEPT_FRAMES = 15;
    public final AIInterface ai;
    public volatile int keys;
    private final int side;
    private final LinkedList<FrameData> framesData = new LinkedList<>();
    private volatile boolean isDismissed;

    public AIController(AIInterface ai, int side) {
        this.ai = ai;
        this.side = side;
    }

    public void forget() {
        synchronized (framesData) {
            framesData.clear();
            framesData.addAll(Collections.nCopies(KEPT_FRAMES - 1, new FrameData()));
        }
    }

    public void add(FrameData frame) {
        synchronized (framesData) {
            framesData.add(frame);
            if (framesData.size() > KEPT_FRAMES) framesData.remove();
        }
    }

    public void dismiss() {
        isDismissed = true;
        ai.close();
        interrupt();
    }

    @Override
    public void run() {
        ThreadController threads = ThreadController.getInstance();
        for (int calls = 1; !isDismissed; calls++) {
            threads.awaitSignal(side);
            if (isDismissed) return;
            CharacterData now;
            FrameData delayed;
            synchronized (framesData) {
                now = framesData.getLast().getCharacter(side == 0);
                delayed = framesData.remove();
            }
            ai.getInformation(delayed, now != null && now.isControl());
            ai.getScreenData(new Object());
            ai.processing();
            keys = ai.input().bits();
            threads.reportDone(side);
            if (calls % (20 + side) == 0) java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
        }
    }
}
