package aiinterface;

import struct.*;

public interface AIInterface {
    default int initialize(Object gameData, boolean isP1) { return 0; }
    void getInformation(FrameData frame, boolean inControl);
    default void getScreenData(Object screen) {}
    default void processing() {}
    default Key input() { return new Key(); }
    default void roundEnd(int p1Hp, int p2Hp, int frames) {}
    default void close() {}
}
