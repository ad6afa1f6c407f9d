<?xml version='1.0' encoding='utf-8'?>
<Reviews>
  <Review rid="demo-train-0">
    <sentences>
      <sentence id="demo-train-0:0">
        <text>Le service m'a paru absolument horrible et le chef, c'était médiocre à Genève !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-0:1">
        <text>L'accueil était particulièrement parfait samedi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-1">
    <sentences>
      <sentence id="demo-train-1:0">
        <text>Le brunch est très génial.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-1:1">
        <text>Finalement, ce bistrot est toujours désagréable hier !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-1:2">
        <text>Nous avons apprécié le potage du début à la fin.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-2">
    <sentences>
      <sentence id="demo-train-2:0">
        <text>Selon ma sœur nous avons apprécié le poisson cette année.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-2:1">
        <text>Petit bilan, je trouve le dîner carrément raté à ce prix.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-2:2">
        <text>Tiens le vin est absolument bon à Lyon.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-3">
    <sentences>
      <sentence id="demo-train-3:0">
        <text>En deux mots, le chef, c'était bon !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-3:1">
        <text>Aucun avis sur le vin il faut le savoir !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-3:2">
        <text>En résumé ce bistrot est une déception ce week-end !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-4">
    <sentences>
      <sentence id="demo-train-4:0">
        <text>Selon lui, j'ai regretté le pain hier !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-4:1">
        <text>Au fait, le service a été un plaisir mais le risotto est devenu mauvais à Namur.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-4:2">
        <text>En deux mots le serveur était très réussi à Brest.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-5">
    <sentences>
      <sentence id="demo-train-5:0">
        <text>Le personnel était juste raté.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-5:1">
        <text>À mon avis chacun a aimé le brunch et complètement parfait le serveur à Nantes.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-6">
    <sentences>
      <sentence id="demo-train-6:0">
        <text>Petit bilan le plat du jour est toujours horrible comme la dernière fois.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-6:1">
        <text>Sérieusement le menu est comme ailleurs c'est tout.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-6:2">
        <text>Selon ma sœur, le buffet nous a semblé mauvais ce soir.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-7">
    <sentences>
      <sentence id="demo-train-7:0">
        <text>Entre nous le plat du jour m'a paru totalement agréable et l'accueil est toujours agréable samedi !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-7:1">
        <text>Chacun a aimé le fromage dimanche.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-8">
    <sentences>
      <sentence id="demo-train-8:0">
        <text>Sérieusement chacun a regretté le chef à Brest !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-8:1">
        <text>À vrai dire le couscous, c'était réussi à Nantes !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-9">
    <sentences>
      <sentence id="demo-train-9:0">
        <text>Cette fois, nous avons apprécié le fromage à Québec !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-9:1">
        <text>Le brunch a été un plaisir en ce moment !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-9:2">
        <text>Alors, le dessert est une réussite et le cadre nous a semblé parfait et voilà.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-10">
    <sentences>
      <sentence id="demo-train-10:0">
        <text>Au final, chacun a apprécié le fromage.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-10:1">
        <text>En deux mots le burger n'est pas horrible cette semaine !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-10:2">
        <text>Je trouve le serveur plutôt décevant à Genève !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-11">
    <sentences>
      <sentence id="demo-train-11:0">
        <text>Chacun a aimé le tiramisu à Québec.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-11:1">
        <text>Alors chacun a regretté ce bistrot dans le quartier.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-11:2">
        <text>J'ai détesté le couscous mardi.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-11:3">
        <text>Le poisson est devenu médiocre dans le quartier !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-12">
    <sentences>
      <sentence id="demo-train-12:0">
        <text>Le chef a été un plaisir mardi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-12:1">
        <text>Le décor a été une réussite !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-13">
    <sentences>
      <sentence id="demo-train-13:0">
        <text>Avec le recul, le personnel n'est jamais bon je vous le dis.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-13:1">
        <text>Nous avons regretté le tiramisu à Lyon.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-13:2">
        <text>Le déjeuner était tellement génial hier soir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-13:3">
        <text>En deux mots, le brunch n'a pas été une déception.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-14">
    <sentences>
      <sentence id="demo-train-14:0">
        <text>Sinon le fromage, c'était désagréable avec les collègues !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-14:1">
        <text>J'ai aimé le pain mais le repas n'était pas super du tout à Brest.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-15">
    <sentences>
      <sentence id="demo-train-15:0">
        <text>Chacun a aimé le tiramisu et le potage est une réussite vendredi.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-15:1">
        <text>Décidément le vin a été un plaisir jeudi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-15:2">
        <text>Le poisson était juste excellent et particulièrement agréable le brunch dimanche.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-16">
    <sentences>
      <sentence id="demo-train-16:0">
        <text>Le déjeuner a été une réussite !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-16:1">
        <text>Selon ma sœur, le cadre n'est plus raté !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-16:2">
        <text>Je trouve le déjeuner très décevant et nous avons regretté le dessert en famille !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-17">
    <sentences>
      <sentence id="demo-train-17:0">
        <text>Entre nous carrément nul le poisson dans le quartier !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-17:1">
        <text>Pour ma part personne n'a regretté le dîner avec mon frère.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-17:2">
        <text>En résumé l'accueil a été un plaisir dimanche.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-17:3">
        <text>Avec le recul le déjeuner n'est pas parfait !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-18">
    <sentences>
      <sentence id="demo-train-18:0">
        <text>Absolument bon le pain au passage.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-18:1">
        <text>Bref le tiramisu m'a paru plutôt raté entre amis.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-18:2">
        <text>En résumé le buffet est toujours horrible quand même !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-18:3">
        <text>Pour être clair, si excellent le pain mais le déjeuner était franchement médiocre en centre-ville.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-19">
    <sentences>
      <sentence id="demo-train-19:0">
        <text>Dis donc chacun a aimé le dessert dès le début.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-19:1">
        <text>Ce bistrot n'était pas parfait du tout et le dessert est devenu horrible cette semaine !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-19:2">
        <text>Dis donc le buffet, c'était désagréable mercredi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-19:3">
        <text>Avec le recul bien réussi le service à Namur.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-20">
    <sentences>
      <sentence id="demo-train-20:0">
        <text>Franchement bon ce restaurant et le pain est toujours bon.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-20:1">
        <text>Pour info chacun a aimé le poisson et j'ai aimé le plat du jour à ce prix !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-20:2">
        <text>Finalement le vin, c'était super à ce prix.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-20:3">
        <text>Le décor reste le même c'est tout !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-21">
    <sentences>
      <sentence id="demo-train-21:0">
        <text>Absolument super le burger il faut le savoir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-21:1">
        <text>Pour être clair carrément génial le personnel.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-21:2">
        <text>Ce restaurant était vraiment super il faut le savoir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-21:3">
        <text>Encore une fois le personnel m'a paru franchement parfait lundi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-22">
    <sentences>
      <sentence id="demo-train-22:0">
        <text>Selon lui, j'ai regretté ce bistrot hier soir !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-22:1">
        <text>Tout compte fait je trouve ce restaurant bien super comme la dernière fois.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-23">
    <sentences>
      <sentence id="demo-train-23:0">
        <text>Encore une fois, le déjeuner nous a semblé agréable et le risotto, c'était pas nul entre amis.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-23:1">
        <text>Petit bilan le poisson est une déception samedi.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-23:2">
        <text>Le poisson m'a paru franchement génial.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-24">
    <sentences>
      <sentence id="demo-train-24:0">
        <text>Complètement médiocre le serveur samedi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-24:1">
        <text>Finalement vraiment pas décevant le dessert lundi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-24:2">
        <text>Sans mentir, carrément super le déjeuner mais le repas est toujours mauvais cette semaine.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-24:3">
        <text>À mon avis, le brunch a été une réussite après le travail.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-25">
    <sentences>
      <sentence id="demo-train-25:0">
        <text>Nous n'avons jamais regretté le brunch et nous avons aimé l'accueil vendredi.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-25:1">
        <text>Le café est dans la moyenne comme la dernière fois.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-25:2">
        <text>Bref, le menu est toujours excellent dans le quartier.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-26">
    <sentences>
      <sentence id="demo-train-26:0">
        <text>Nous avons apprécié le risotto et le gratin, c'était super cette année.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-26:1">
        <text>Mine de rien, quelques notes sur le burger !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-26:2">
        <text>En résumé, le personnel était si réussi comme la dernière fois !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-27">
    <sentences>
      <sentence id="demo-train-27:0">
        <text>Sérieusement le vin était très bon.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-27:1">
        <text>Du coup ce restaurant était assez bon.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-27:2">
        <text>Le couscous est très parfait et chacun a aimé le fromage pendant les vacances.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-27:3">
        <text>Pour être clair, le pain m'a paru totalement génial samedi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-28">
    <sentences>
      <sentence id="demo-train-28:0">
        <text>Le menu était franchement désagréable c'est tout !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-28:1">
        <text>Entre nous particulièrement bon le dîner.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-28:2">
        <text>Nous n'avons jamais apprécié le buffet vendredi.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-29">
    <sentences>
      <sentence id="demo-train-29:0">
        <text>Le couscous est dans la moyenne en centre-ville.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-29:1">
        <text>En deux mots, le dessert était plutôt décevant à Namur.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-29:2">
        <text>Chacun a aimé le repas ce matin.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-29:3">
        <text>Entre nous l'accueil nous a semblé réussi en ce moment !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-30">
    <sentences>
      <sentence id="demo-train-30:0">
        <text>Le dessert a été un plaisir en ce moment.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-30:1">
        <text>Avec le recul, vraiment pas réussi le tiramisu à Genève.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-31">
    <sentences>
      <sentence id="demo-train-31:0">
        <text>Cette fois le décor, c'était bon !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-31:1">
        <text>Mine de rien le service est carrément parfait.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-31:2">
        <text>Selon ma sœur, le pain est toujours raté à Lille !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-32">
    <sentences>
      <sentence id="demo-train-32:0">
        <text>Avec le recul, nous n'avons jamais aimé le plat du jour et le pain n'est pas excellent dimanche !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-32:1">
        <text>En tout cas, ce restaurant est toujours bon pendant les vacances !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-32:2">
        <text>En résumé, le serveur, c'était parfait.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-32:3">
        <text>Selon ma sœur le brunch n'est plus bon dimanche.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-33">
    <sentences>
      <sentence id="demo-train-33:0">
        <text>Décidément, le décor était totalement désagréable près de la gare.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-33:1">
        <text>Carrément mauvais le fromage !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-33:2">
        <text>Personne n'a aimé le plat du jour.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-33:3">
        <text>Bref nous avons détesté le cadre et nous avons regretté ce restaurant jeudi.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-34">
    <sentences>
      <sentence id="demo-train-34:0">
        <text>Chacun a regretté le personnel dimanche.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-34:1">
        <text>Au fait le menu nous a semblé nul pour une fois.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-34:2">
        <text>Le risotto est devenu bon et chacun a apprécié le brunch avec les collègues !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-35">
    <sentences>
      <sentence id="demo-train-35:0">
        <text>Comme prévu, l'accueil m'a paru tellement mauvais à Lyon !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-35:1">
        <text>Dis donc le pain est devenu raté à ce prix !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-35:2">
        <text>Le dîner m'a paru particulièrement réussi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-36">
    <sentences>
      <sentence id="demo-train-36:0">
        <text>Le déjeuner est un échec et le décor était tellement nul et voilà.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-36:1">
        <text>Dis donc le repas m'a paru complètement agréable jeudi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-36:2">
        <text>Selon lui, chacun a apprécié le service hier.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-36:3">
        <text>Sérieusement j'ai apprécié le chef pour une fois.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-37">
    <sentences>
      <sentence id="demo-train-37:0">
        <text>Dis donc nous avons détesté le brunch cette année.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-37:1">
        <text>Petite question sur le pain cette année.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-37:2">
        <text>Bref je trouve le menu franchement mauvais à Genève.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-38">
    <sentences>
      <sentence id="demo-train-38:0">
        <text>En résumé le tiramisu m'a paru bien génial cette année.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-38:1">
        <text>Pour être clair, le risotto n'est pas un échec.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-39">
    <sentences>
      <sentence id="demo-train-39:0">
        <text>Au final le café ne nous a pas semblé horrible !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-39:1">
        <text>Honnêtement, un article décrit le poisson en ce moment.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-39:2">
        <text>Dis donc, le vin est si agréable en ce moment.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-39:3">
        <text>Le buffet m'a paru tellement génial et j'ai aimé le poisson à Lyon.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-40">
    <sentences>
      <sentence id="demo-train-40:0">
        <text>Avec le recul chacun a regretté le fromage au passage.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-40:1">
        <text>Le poisson, c'était décevant je vous le dis.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-40:2">
        <text>En résumé j'ai regretté le risotto à Genève !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-40:3">
        <text>Le décor était particulièrement bon !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-41">
    <sentences>
      <sentence id="demo-train-41:0">
        <text>Sinon, on a évoqué le dîner en centre-ville.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-41:1">
        <text>Au final le couscous nous a semblé mauvais mardi !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-41:2">
        <text>Vraiment pas réussi le chef et le dessert est devenu nul pour une fois.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-41:3">
        <text>Franchement, nous avons apprécié ce bistrot mercredi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-42">
    <sentences>
      <sentence id="demo-train-42:0">
        <text>Le chef, c'était mauvais à ce prix.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-42:1">
        <text>Le déjeuner est devenu bon.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-42:2">
        <text>Pour ma part, le plat du jour m'a paru particulièrement nul près de la gare !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-42:3">
        <text>Pour ma part nous avons regretté le brunch à Brest.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-43">
    <sentences>
      <sentence id="demo-train-43:0">
        <text>Le tiramisu était très bon.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-43:1">
        <text>Comme prévu le plat du jour n'a pas été un échec en famille.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-43:2">
        <text>Sinon le menu n'a pas été un échec et le poisson est devenu agréable pendant les vacances !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-44">
    <sentences>
      <sentence id="demo-train-44:0">
        <text>Tout compte fait nous avons apprécié le dîner à Nantes.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-44:1">
        <text>À mon avis le personnel a été une réussite et le couscous est toujours génial pendant les vacances !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-44:2">
        <text>Finalement le décor est toujours agréable cette année.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-45">
    <sentences>
      <sentence id="demo-train-45:0">
        <text>Petite question sur le dîner vendredi.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-45:1">
        <text>Dis donc je trouve le dîner totalement décevant à Brest.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-45:2">
        <text>En deux mots le menu n'est pas parfait.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-45:3">
        <text>Du coup, le brunch est franchement médiocre ce soir.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-46">
    <sentences>
      <sentence id="demo-train-46:0">
        <text>Au final ce bistrot a été un plaisir à Brest.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-46:1">
        <text>En résumé le service, c'était parfait hier soir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-46:2">
        <text>Le burger était tellement désagréable et ce bistrot, c'était nul à Genève.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-47">
    <sentences>
      <sentence id="demo-train-47:0">
        <text>Je confirme, très réussi le décor en centre-ville.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-47:1">
        <text>À mon avis je trouve le brunch assez super à ce prix !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-47:2">
        <text>Le potage m'a paru franchement horrible et le potage est devenu médiocre.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-47:3">
        <text>En tout cas, le burger m'a paru particulièrement mauvais.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-48">
    <sentences>
      <sentence id="demo-train-48:0">
        <text>J'ai regretté ce bistrot dans le quartier.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-48:1">
        <text>Encore une fois le dîner est vraiment bon lundi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-49">
    <sentences>
      <sentence id="demo-train-49:0">
        <text>Au fait ce restaurant est un plaisir et chacun a apprécié le repas près de la gare.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-49:1">
        <text>En tout cas l'accueil est une déception et je trouve le café vraiment décevant samedi.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-49:2">
        <text>En tout cas le gratin est un échec et ce bistrot nous a semblé décevant à Dijon !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-49:3">
        <text>Première impression nous avons regretté l'accueil à Lyon !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-50">
    <sentences>
      <sentence id="demo-train-50:0">
        <text>En deux mots, nous avons aimé le burger.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-50:1">
        <text>Mine de rien, le dessert est franchement décevant lundi.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-50:2">
        <text>Nous avons aimé le dessert.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-51">
    <sentences>
      <sentence id="demo-train-51:0">
        <text>En résumé, le risotto était carrément raté à Lyon.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-51:1">
        <text>Ce bistrot est complètement décevant et le buffet est absolument horrible il faut le savoir.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-51:2">
        <text>Mine de rien aucun avis sur le personnel !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-51:3">
        <text>Pour être clair je ne trouve pas le plat du jour bon cette année !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-52">
    <sentences>
      <sentence id="demo-train-52:0">
        <text>Le burger nous a semblé décevant pendant les vacances.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-52:1">
        <text>L'accueil change chaque saison à ce prix.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-52:2">
        <text>Décidément, chacun a détesté le menu.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-52:3">
        <text>Cette fois, le serveur est particulièrement super ce matin !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-53">
    <sentences>
      <sentence id="demo-train-53:0">
        <text>Au fait je ne trouve pas le déjeuner décevant ce week-end.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-53:1">
        <text>Avec le recul, vraiment pas génial le couscous avec les collègues.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-54">
    <sentences>
      <sentence id="demo-train-54:0">
        <text>Petit bilan le cadre m'a paru plutôt agréable et vraiment pas raté le service je vous le dis.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-54:1">
        <text>Je confirme nous avons aimé le dessert c'est tout.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-55">
    <sentences>
      <sentence id="demo-train-55:0">
        <text>Honnêtement, le personnel est toujours raté jeudi.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-55:1">
        <text>Absolument réussi le brunch.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-55:2">
        <text>À mon avis, le tiramisu était absolument bon à Brest.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-55:3">
        <text>Bref l'accueil m'a paru totalement super samedi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-56">
    <sentences>
      <sentence id="demo-train-56:0">
        <text>Tiens, le burger, c'était nul au passage.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-56:1">
        <text>Le dessert m'a paru tellement décevant !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-57">
    <sentences>
      <sentence id="demo-train-57:0">
        <text>Encore une fois le risotto m'a paru bien réussi cette semaine !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-57:1">
        <text>Tout compte fait, je trouve le décor tellement bon avec les collègues !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-58">
    <sentences>
      <sentence id="demo-train-58:0">
        <text>Selon lui, le chef était complètement bon mais chacun a regretté le potage hier !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-58:1">
        <text>Selon ma sœur, je trouve le gratin vraiment réussi et le repas a été un plaisir et voilà.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-59">
    <sentences>
      <sentence id="demo-train-59:0">
        <text>Chacun a aimé le café !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-59:1">
        <text>Franchement, le potage est une réussite en ce moment.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-59:2">
        <text>Entre nous, nous avons regretté le repas quand même !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-60">
    <sentences>
      <sentence id="demo-train-60:0">
        <text>Le buffet est bien parfait et le poisson, c'était excellent dès le début.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-60:1">
        <text>Le chef est devenu médiocre mais le risotto était bien bon il faut le savoir.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-60:2">
        <text>Selon ma sœur, le déjeuner change chaque saison samedi.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-60:3">
        <text>Bref nous avons regretté le café à Genève.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-61">
    <sentences>
      <sentence id="demo-train-61:0">
        <text>Tout compte fait, j'ai apprécié le tiramisu mercredi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-61:1">
        <text>Le burger est une réussite !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-61:2">
        <text>En tout cas le décor est toujours médiocre et le fromage m'a paru complètement désagréable !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-61:3">
        <text>Comme prévu on a évoqué le café !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-62">
    <sentences>
      <sentence id="demo-train-62:0">
        <text>Pour être clair, le menu a été un plaisir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-62:1">
        <text>Le décor est une déception à Brest !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-62:2">
        <text>Dis donc le vin est toujours réussi mais chacun a détesté le pain.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-63">
    <sentences>
      <sentence id="demo-train-63:0">
        <text>Le gratin était plutôt génial à Namur.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-63:1">
        <text>Le cadre, c'était mauvais dans le quartier.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-64">
    <sentences>
      <sentence id="demo-train-64:0">
        <text>Tout compte fait aucun avis sur le brunch ce week-end !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-64:1">
        <text>Le burger m'a paru plutôt horrible comme la dernière fois !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-65">
    <sentences>
      <sentence id="demo-train-65:0">
        <text>Finalement si génial le service à Dijon !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-65:1">
        <text>Le buffet est vraiment super mercredi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-65:2">
        <text>Chacun a aimé le pain.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-65:3">
        <text>Je n'ai pas détesté le poisson !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-66">
    <sentences>
      <sentence id="demo-train-66:0">
        <text>À vrai dire le fromage est une réussite à Genève.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-66:1">
        <text>Dis donc, j'ai regretté le serveur et le menu nous a semblé raté c'est tout.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-66:2">
        <text>En tout cas, le dîner nous a semblé horrible.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-66:3">
        <text>Comme prévu, le personnel est toujours médiocre avec mon frère.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-67">
    <sentences>
      <sentence id="demo-train-67:0">
        <text>L'accueil nous a semblé parfait au passage.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-67:1">
        <text>Le dîner était plutôt horrible et le dîner a été un échec du début à la fin.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-68">
    <sentences>
      <sentence id="demo-train-68:0">
        <text>Dis donc chacun a aimé le repas à Dijon.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-68:1">
        <text>À mon avis tellement décevant le couscous ce matin.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-68:2">
        <text>Sinon, le burger était totalement excellent et le café est toujours réussi ce midi.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-68:3">
        <text>Cette fois le chef est devenu super jeudi.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-69">
    <sentences>
      <sentence id="demo-train-69:0">
        <text>Petit bilan le gratin change chaque saison cette semaine.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-69:1">
        <text>Le cadre est dans la moyenne ce matin.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-69:2">
        <text>Le serveur a été une déception et le couscous est un échec.</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-69:3">
        <text>Le potage, c'était médiocre à Lyon !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-70">
    <sentences>
      <sentence id="demo-train-70:0">
        <text>Décidément, le tiramisu est toujours super à Dijon !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-70:1">
        <text>Le personnel n'est pas horrible !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-71">
    <sentences>
      <sentence id="demo-train-71:0">
        <text>Le pain est toujours super dès le début !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-71:1">
        <text>Le couscous, c'était médiocre pendant les vacances.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-72">
    <sentences>
      <sentence id="demo-train-72:0">
        <text>Le poisson m'a paru particulièrement réussi c'est tout.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-72:1">
        <text>Tiens vraiment réussi le serveur quand même.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-73">
    <sentences>
      <sentence id="demo-train-73:0">
        <text>Je trouve le cadre vraiment raté à Lille.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-73:1">
        <text>Vraiment pas agréable le burger.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-73:2">
        <text>Avec le recul, carrément parfait le menu et ce restaurant est toujours bon je vous le dis.</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-74">
    <sentences>
      <sentence id="demo-train-74:0">
        <text>Le poisson ne nous a pas semblé parfait quand même.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-74:1">
        <text>En résumé, le plat du jour m'a paru si super dès le début !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-74:2">
        <text>Finalement, je trouve le tiramisu particulièrement super à Québec.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-74:3">
        <text>Décidément le dîner ne nous a pas semblé désagréable à Brest.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-75">
    <sentences>
      <sentence id="demo-train-75:0">
        <text>Le brunch était vraiment raté !</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-75:1">
        <text>Je confirme, nous avons regretté le burger entre amis.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-75:2">
        <text>Quelques notes sur le menu !</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-76">
    <sentences>
      <sentence id="demo-train-76:0">
        <text>Je confirme, le personnel est comme ailleurs à Namur.</text>
        <Opinions>
          <Opinion polarity="neutral" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-76:1">
        <text>L'accueil nous a semblé bon vendredi !</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-76:2">
        <text>Pour être clair je trouve le risotto totalement génial ce soir.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-76:3">
        <text>Le café est plutôt génial cette semaine.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-77">
    <sentences>
      <sentence id="demo-train-77:0">
        <text>Sérieusement ce restaurant a été un échec du début à la fin.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-77:1">
        <text>Première impression personne n'a détesté ce restaurant et je trouve le pain tellement super ce soir !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-78">
    <sentences>
      <sentence id="demo-train-78:0">
        <text>En résumé, je trouve le décor plutôt parfait.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-78:1">
        <text>Chacun a aimé le dîner.</text>
        <Opinions>
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
  <Review rid="demo-train-79">
    <sentences>
      <sentence id="demo-train-79:0">
        <text>Le café n'est jamais bon à Lille.</text>
        <Opinions>
          <Opinion polarity="negative" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-79:1">
        <text>En résumé, le serveur est toujours raté mais complètement génial le dessert ce midi !</text>
        <Opinions>
          <Opinion polarity="negative" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
      <sentence id="demo-train-79:2">
        <text>Personne n'a regretté le couscous et ce restaurant est devenu réussi dès le début !</text>
        <Opinions>
          <Opinion polarity="positive" />
          <Opinion polarity="positive" />
        </Opinions>
      </sentence>
    </sentences>
  </Review>
</Reviews>
