<?xml version='1.0' encoding='utf-8'?>
<Reviews>
  <Review rid="demo-restaurants-0">
    <sentences>
      <sentence id="demo-restaurants-0:0">
        <text>Le poisson est assez génial et le dîner était particulièrement plaisant.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-0:1">
        <text>Bref, l'accueil a été une merveille jeudi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-1">
    <sentences>
      <sentence id="demo-restaurants-1:0">
        <text>Aucun avis sur le couscous ce matin.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-1:1">
        <text>Au fait, je trouve le dessert bien médiocre.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-1:2">
        <text>Sans mentir le café nous a semblé sympa mercredi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-2">
    <sentences>
      <sentence id="demo-restaurants-2:0">
        <text>Sans mentir, vraiment pas désagréable le repas.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-2:1">
        <text>Personne n'a kiffé ce bistrot et le vin est un fiasco en ce moment.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-2:2">
        <text>Je confirme nous avons détesté le dessert dans le quartier.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-3">
    <sentences>
      <sentence id="demo-restaurants-3:0">
        <text>À vrai dire chacun a détesté le couscous lundi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-3:1">
        <text>En deux mots, le personnel a été une réussite hier.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-4">
    <sentences>
      <sentence id="demo-restaurants-4:0">
        <text>Sans mentir le dîner a été une merveille et le gratin m'a paru totalement super du début à la fin.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-4:1">
        <text>Le tiramisu était particulièrement impeccable et le service nous a semblé réussi à Québec.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-4:2">
        <text>Tellement plaisant le buffet et voilà !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-4:3">
        <text>Le café n'est pas insupportable à ce prix.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-5">
    <sentences>
      <sentence id="demo-restaurants-5:0">
        <text>Très médiocre le service.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-5:1">
        <text>Selon lui nous avons aimé le brunch ce week-end !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-6">
    <sentences>
      <sentence id="demo-restaurants-6:0">
        <text>Encore une fois le buffet n'est pas une arnaque hier soir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-6:1">
        <text>Tiens complètement lamentable le risotto et le pain m'a paru plutôt navrant ce soir.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-7">
    <sentences>
      <sentence id="demo-restaurants-7:0">
        <text>Dis donc le potage est devenu excellent je vous le dis !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-7:1">
        <text>Honnêtement le poisson a été un désastre cette semaine.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-7:2">
        <text>Dis donc je n'ai pas savouré le serveur.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-8">
    <sentences>
      <sentence id="demo-restaurants-8:0">
        <text>À vrai dire, le service m'a paru totalement atroce !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-8:1">
        <text>On a évoqué le cadre !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-8:2">
        <text>Mine de rien, le fromage m'a paru assez pitoyable ce matin.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-8:3">
        <text>Avec le recul le risotto est complètement désagréable et le risotto était totalement désagréable.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-9">
    <sentences>
      <sentence id="demo-restaurants-9:0">
        <text>Voilà j'ai détesté le couscous !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-9:1">
        <text>Le dessert m'a paru assez nul à Dijon !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-10">
    <sentences>
      <sentence id="demo-restaurants-10:0">
        <text>Selon lui le tiramisu était assez mauvais ce midi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-10:1">
        <text>Décidément, chacun a regretté le décor il faut le savoir.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-11">
    <sentences>
      <sentence id="demo-restaurants-11:0">
        <text>Tiens je ne trouve pas le chef consternant à Namur.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-11:1">
        <text>Ce bistrot ne m'a pas paru génial.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-11:2">
        <text>Pour ma part je trouve le couscous tellement divin et je trouve le décor particulièrement bon à Lille.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-11:3">
        <text>Bref le brunch m'a paru totalement agréable à Brest.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-12">
    <sentences>
      <sentence id="demo-restaurants-12:0">
        <text>Ce bistrot n'a pas été une déception.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-12:1">
        <text>Selon ma sœur, tellement décevant l'accueil mais chacun a adoré le vin.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-12:2">
        <text>L'accueil est toujours décevant ce week-end.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-12:3">
        <text>Sans mentir le gratin est toujours excellent à Lille.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-13">
    <sentences>
      <sentence id="demo-restaurants-13:0">
        <text>Le couscous m'a paru particulièrement bon avec mon frère !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-13:1">
        <text>Tiens, le gratin a été un fiasco à ce prix !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-14">
    <sentences>
      <sentence id="demo-restaurants-14:0">
        <text>Décidément, ce bistrot est un plaisir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-14:1">
        <text>En deux mots, le serveur nous a semblé exquis près de la gare.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-15">
    <sentences>
      <sentence id="demo-restaurants-15:0">
        <text>Tout compte fait, le potage nous a semblé désagréable.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-15:1">
        <text>Pour être clair on a évoqué le brunch.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-15:2">
        <text>Franchement, j'ai détesté le dessert près de la gare.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-15:3">
        <text>Pour info le pain nous a semblé mauvais avec mon frère.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-16">
    <sentences>
      <sentence id="demo-restaurants-16:0">
        <text>Cette fois, franchement raté le vin hier !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-16:1">
        <text>Franchement, le cadre m'a paru carrément affreux et le potage est devenu raté jeudi !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-17">
    <sentences>
      <sentence id="demo-restaurants-17:0">
        <text>Le cadre a été une réussite !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-17:1">
        <text>Le menu a été un plaisir en famille !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-18">
    <sentences>
      <sentence id="demo-restaurants-18:0">
        <text>Voilà, le vin est devenu décevant quand même.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-18:1">
        <text>Le buffet était carrément médiocre et nous n'avons jamais kiffé le pain à ce prix.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-18:2">
        <text>Tiens, nous avons aimé ce bistrot en famille.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-18:3">
        <text>Sans mentir, le plat du jour, c'était agréable près de la gare.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-19">
    <sentences>
      <sentence id="demo-restaurants-19:0">
        <text>Chacun a apprécié ce bistrot avec mon frère.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-19:1">
        <text>Si infect le gratin mais le brunch était assez agréable cette année !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-19:2">
        <text>Tiens le brunch est toujours nul vendredi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-20">
    <sentences>
      <sentence id="demo-restaurants-20:0">
        <text>Le serveur est comme ailleurs dimanche.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-20:1">
        <text>Complètement réussi le tiramisu !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-21">
    <sentences>
      <sentence id="demo-restaurants-21:0">
        <text>Le plat du jour a été une déception.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-21:1">
        <text>Je confirme, je n'ai pas détesté le pain.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-21:2">
        <text>Sinon le café nous a semblé affligeant.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-21:3">
        <text>Le café nous a semblé réussi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-22">
    <sentences>
      <sentence id="demo-restaurants-22:0">
        <text>Le brunch, c'était soigné et je trouve le cadre franchement bon au passage.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-22:1">
        <text>Ce bistrot ne m'a pas paru atroce mais le serveur, c'était pénible samedi.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-22:2">
        <text>Selon ma sœur, plutôt génial le fromage il faut le savoir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-22:3">
        <text>En résumé, ce restaurant est carrément pénible dans le quartier.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-23">
    <sentences>
      <sentence id="demo-restaurants-23:0">
        <text>Première impression, le dessert n'a pas été un calvaire hier soir !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-23:1">
        <text>En résumé, nous avons haï le déjeuner et le fromage est une déception entre amis.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-24">
    <sentences>
      <sentence id="demo-restaurants-24:0">
        <text>Entre nous le plat du jour est dans la moyenne !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-24:1">
        <text>Chacun a adoré le décor.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-24:2">
        <text>Pour être clair, nous avons kiffé le burger à Brest !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-24:3">
        <text>Franchement, nous avons détesté ce bistrot et l'accueil nous a semblé pitoyable samedi.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-25">
    <sentences>
      <sentence id="demo-restaurants-25:0">
        <text>Entre nous, le tiramisu, c'était agréable au passage.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-25:1">
        <text>Le chef m'a paru totalement agréable en centre-ville !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-25:2">
        <text>En deux mots le personnel est très génial mardi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-26">
    <sentences>
      <sentence id="demo-restaurants-26:0">
        <text>Tout compte fait chacun a détesté le pain du début à la fin.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-26:1">
        <text>J'ai applaudi le service.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-26:2">
        <text>Honnêtement j'ai savouré le dessert !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-26:3">
        <text>Décidément le cadre m'a paru absolument super et le serveur m'a paru complètement fantastique au passage !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-27">
    <sentences>
      <sentence id="demo-restaurants-27:0">
        <text>Le burger, c'était pas désagréable et ce bistrot m'a paru franchement excellent lundi.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-27:1">
        <text>Pour être clair chacun a kiffé le dîner.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-27:2">
        <text>Pour être clair le risotto est particulièrement nul jeudi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-28">
    <sentences>
      <sentence id="demo-restaurants-28:0">
        <text>L'accueil est toujours horrible à Nantes.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-28:1">
        <text>Le buffet a été un désastre et je trouve le personnel juste lamentable.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-28:2">
        <text>Cette fois je trouve le risotto absolument nul mardi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-29">
    <sentences>
      <sentence id="demo-restaurants-29:0">
        <text>Je trouve le plat du jour tellement parfait.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-29:1">
        <text>En deux mots chacun a aimé le vin et le serveur n'est jamais sinistre jeudi !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-30">
    <sentences>
      <sentence id="demo-restaurants-30:0">
        <text>Finalement, si lamentable le personnel à Dijon !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-30:1">
        <text>Tiens, nous avons regretté le pain !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-30:2">
        <text>Alors je trouve le café absolument naze avec mon frère.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-30:3">
        <text>Sérieusement, le pain est devenu parfait !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-31">
    <sentences>
      <sentence id="demo-restaurants-31:0">
        <text>Voilà, chacun a détesté le couscous.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-31:1">
        <text>À mon avis le chef ne nous a pas semblé décevant ce soir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-31:2">
        <text>Sérieusement vraiment pas infect le couscous dès le début !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-32">
    <sentences>
      <sentence id="demo-restaurants-32:0">
        <text>Petite question sur le chef mercredi !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-32:1">
        <text>Selon lui le déjeuner était particulièrement consternant à Lille.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-32:2">
        <text>Bref complètement médiocre le café.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-33">
    <sentences>
      <sentence id="demo-restaurants-33:0">
        <text>L'accueil, c'était merveilleux il faut le savoir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-33:1">
        <text>Tout compte fait chacun a critiqué le dessert et voilà.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-34">
    <sentences>
      <sentence id="demo-restaurants-34:0">
        <text>Ce bistrot est devenu excellent.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-34:1">
        <text>Décidément, le dîner n'est pas décevant ce week-end.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-34:2">
        <text>Comme prévu, le service a été un échec !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-34:3">
        <text>Franchement, le chef a été une arnaque c'est tout !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-35">
    <sentences>
      <sentence id="demo-restaurants-35:0">
        <text>Voilà, quelques notes sur ce bistrot et voilà !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-35:1">
        <text>Je trouve le service franchement super du début à la fin !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-35:2">
        <text>Tout compte fait, le gratin a été une réussite à ce prix.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-35:3">
        <text>Avec le recul le potage est un désastre du début à la fin !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-36">
    <sentences>
      <sentence id="demo-restaurants-36:0">
        <text>Le café était plutôt exécrable avec mon frère.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-36:1">
        <text>Petit bilan, le pain a été un échec et très affreux le potage à ce prix !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-37">
    <sentences>
      <sentence id="demo-restaurants-37:0">
        <text>Sérieusement le cadre a été un plaisir !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-37:1">
        <text>Sinon le tiramisu était juste bon à Nantes !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-37:2">
        <text>Chacun a kiffé le pain lundi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-38">
    <sentences>
      <sentence id="demo-restaurants-38:0">
        <text>Selon lui le service nous a semblé irréprochable et le plat du jour, c'était irréprochable à Québec !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-38:1">
        <text>En résumé le dîner nous a semblé décevant à Lille.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-39">
    <sentences>
      <sentence id="demo-restaurants-39:0">
        <text>Quelqu'un connaît le brunch je vous le dis.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-39:1">
        <text>Je trouve le poisson juste négligé avec mon frère.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-39:2">
        <text>Sans mentir, chacun a regretté le poisson après le travail !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-40">
    <sentences>
      <sentence id="demo-restaurants-40:0">
        <text>Le pain est comme ailleurs.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-40:1">
        <text>Pour ma part, j'ai détesté le potage.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-40:2">
        <text>Honnêtement, le brunch a été un triomphe lundi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-41">
    <sentences>
      <sentence id="demo-restaurants-41:0">
        <text>Chacun a aimé le serveur et j'ai kiffé le cadre près de la gare.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-41:1">
        <text>Avec le recul le brunch, c'était agréable cette année.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-41:2">
        <text>Nous avons savouré le vin et le vin ne m'a pas paru déplorable hier.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-42">
    <sentences>
      <sentence id="demo-restaurants-42:0">
        <text>Le poisson était vraiment réussi ce midi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-42:1">
        <text>Je confirme nous avons aimé le chef en centre-ville.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-43">
    <sentences>
      <sentence id="demo-restaurants-43:0">
        <text>Chacun a détesté le déjeuner en famille.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-43:1">
        <text>Cette fois ce bistrot était vraiment pourri à Nantes.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-43:2">
        <text>Je confirme tellement agréable le repas mercredi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-43:3">
        <text>Tout compte fait chacun a apprécié le dîner et le déjeuner n'était pas déplorable du tout il faut le savoir !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-44">
    <sentences>
      <sentence id="demo-restaurants-44:0">
        <text>Pour être clair je trouve le burger vraiment parfait il faut le savoir !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-44:1">
        <text>Honnêtement, le burger est absolument désagréable !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-44:2">
        <text>Nous avons savouré le service à Dijon.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-44:3">
        <text>Encore une fois, le dessert, c'était parfait et le dessert m'a paru particulièrement agréable à Nantes.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-45">
    <sentences>
      <sentence id="demo-restaurants-45:0">
        <text>Cette fois nous n'avons jamais aimé ce bistrot en centre-ville.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-45:1">
        <text>En résumé le potage est toujours agréable !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-45:2">
        <text>Nous n'avons jamais kiffé le serveur à Lyon !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-46">
    <sentences>
      <sentence id="demo-restaurants-46:0">
        <text>Selon lui, j'ai apprécié le chef et le buffet est une merveille cette semaine.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-46:1">
        <text>Finalement quelques notes sur le gratin près de la gare.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-46:2">
        <text>Le déjeuner m'a paru carrément horrible vendredi.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-46:3">
        <text>Finalement le poisson a été une pépite du début à la fin.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-47">
    <sentences>
      <sentence id="demo-restaurants-47:0">
        <text>À mon avis le buffet n'a pas été une arnaque c'est tout.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-47:1">
        <text>En résumé le vin était très décevant et le couscous, c'était pas agréable à Genève !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-47:2">
        <text>Alors le couscous n'est pas mauvais ce midi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-47:3">
        <text>Bref le potage, c'était atroce et vraiment pas admirable le fromage !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-48">
    <sentences>
      <sentence id="demo-restaurants-48:0">
        <text>Juste chouette le pain dès le début.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-48:1">
        <text>Chacun a aimé le serveur pendant les vacances.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-48:2">
        <text>Le cadre, c'était décevant en centre-ville !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-48:3">
        <text>Décidément, le café n'a pas été un fiasco du début à la fin.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-restaurants-49">
    <sentences>
      <sentence id="demo-restaurants-49:0">
        <text>Encore une fois le cadre m'a paru si bon et le dîner m'a paru si irréprochable jeudi.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-restaurants-49:1">
        <text>Le dessert a été un échec je vous le dis.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
</Reviews>
