import java.util.ArrayList;
import java.util.List;

/** The original contest's answer: where the pattern occurs forwards, and where backwards. */
public class PosicaoTO {
    public List<Integer> listaPosicoesDireta = new ArrayList<>();
    public List<Integer> listaPosicoesReversa = new ArrayList<>();

    public void addPosicaoDireta(Integer posicao) {
        listaPosicoesDireta.add(posicao);
    }

    public void addPosicaoReversa(Integer posicao) {
        listaPosicoesReversa.add(posicao);
    }

    public List<Integer> getListaPosicoesDireta() {
        return listaPosicoesDireta;
    }

    public List<Integer> getListaPosicoesReversa() {
        return listaPosicoesReversa;
    }
}
